#include "app/viewer/gui/icons.hpp"

#include <glm/trigonometric.hpp>
#include <initializer_list>

namespace pliant {
namespace {

/// Draws in points from an icon's centre, y down. Angles are in degrees, clockwise from the right.
struct Pen {
  using Points = std::initializer_list<ImVec2>;

  ImDrawList& layer;
  ImVec2 centre;
  ImU32 tint;
  float unit = dp(100) / 100;

  const Pen& to(Points points) const {
    for (const ImVec2& point : points) layer.PathLineTo(centre + point * unit);
    return *this;
  }
  const Pen& arc(ImVec2 about, float radius, float first, float last) const {
    layer.PathArcTo(centre + about * unit, radius * unit, glm::radians(first), glm::radians(last), 16);
    return *this;
  }
  const Pen& stroke(ImDrawFlags flags = 0) const {
    layer.PathStroke(tint, flags, 1.5F * unit);
    return *this;
  }
  const Pen& line(Points points) const { return to(points).stroke(); }
  const Pen& loop(Points points) const { return to(points).stroke(ImDrawFlags_Closed); }
  const Pen& ring(ImVec2 about, float radius) const { return arc(about, radius, 0, 338).loop({}); }
  /// Convex, and clockwise.
  const Pen& fill(Points points) const {
    to(points).layer.PathFillConvex(tint);
    return *this;
  }
  const Pen& dot(ImVec2 about, float radius) const { return arc(about, radius, 0, 338).fill({}); }
  const Pen& block(ImVec2 low, ImVec2 high) const {
    layer.AddRectFilled(centre + low * unit, centre + high * unit, tint, 1.2F * unit);
    return *this;
  }
};

}  // namespace

void draw_icon(ImDrawList& layer, Icon icon, ImVec2 centre, ImU32 tint) {
  const Pen pen{layer, centre, tint};
  // clang-format off
  switch (icon) {
    case Icon::grab:
      pen.line({{-7, 0}, {7, 0}}).line({{0, -7}, {0, 7}})
          .fill({{0, -9}, {3, -5}, {-3, -5}}).fill({{0, 9}, {-3, 5}, {3, 5}})
          .fill({{-9, 0}, {-5, -3}, {-5, 3}}).fill({{9, 0}, {5, 3}, {5, -3}});
      break;
    case Icon::twist: pen.arc({0, 0}, 6.5F, 20, 320).stroke().fill({{8, -8}, {8, -1.5F}, {1.5F, -2}}).dot({0, 0}, 1.6F); break;
    case Icon::pin: pen.loop({{-3, -7}, {3, -7}, {2.5F, -2}, {5.5F, 2}, {-5.5F, 2}, {-2.5F, -2}}).line({{0, 2}, {0, 9}}); break;
    case Icon::ball: pen.ring({3.5F, -3}, 4.2F).line({{-8, 8}, {-2.5F, 2.5F}}).line({{-8, 2}, {-4, -2}}).line({{-2, 8}, {2, 4}}); break;
    case Icon::play: pen.fill({{-4, -6.5F}, {7, 0}, {-4, 6.5F}}); break;
    case Icon::pause: pen.block({-5, -6}, {-1, 6}).block({1, -6}, {5, 6}); break;
    case Icon::step: pen.fill({{-5, -5.5F}, {3, 0}, {-5, 5.5F}}).block({3, -5}, {5, 5}); break;
    case Icon::reset: pen.arc({0, 0}, 6, -140, 160).stroke().fill({{-7.5F, -7.5F}, {-1.5F, -2}, {-7.5F, -1.5F}}); break;
    case Icon::record: pen.ring({0, 0}, 7).dot({0, 0}, 3.8F); break;
    case Icon::stop: pen.block({-5, -5}, {5, 5}); break;
    case Icon::camera: pen.loop({{-8, -4}, {-4, -4}, {-2.5F, -6.5F}, {2.5F, -6.5F}, {4, -4}, {8, -4}, {8, 6.5F}, {-8, 6.5F}}).ring({0, 1}, 2.8F); break;
    case Icon::undo: pen.to({{-6, -3}}).arc({2, 1.5F}, 4.5F, -90, 90).line({{-2, 6}}).line({{-3, -6.5F}, {-6.5F, -3}, {-3, 0.5F}}); break;
    case Icon::redo: pen.to({{6, -3}}).arc({-2, 1.5F}, 4.5F, 270, 90).line({{2, 6}}).line({{3, -6.5F}, {6.5F, -3}, {3, 0.5F}}); break;
    case Icon::gallery: pen.block({-7, -7}, {-1, -1}).block({1, -7}, {7, -1}).block({-7, 1}, {-1, 7}).block({1, 1}, {7, 7}); break;
    case Icon::folder: pen.loop({{-7.5F, -6}, {-2.5F, -6}, {-0.5F, -3.5F}, {7.5F, -3.5F}, {7.5F, 6}, {-7.5F, 6}}); break;
    case Icon::file: pen.loop({{-5.5F, -7.5F}, {1.5F, -7.5F}, {5.5F, -3.5F}, {5.5F, 7.5F}, {-5.5F, 7.5F}}).line({{-2.5F, 0}, {2.5F, 0}}).line({{-2.5F, 3.5F}, {2.5F, 3.5F}}); break;
    case Icon::save: pen.line({{-7, 2}, {-7, 6.5F}, {7, 6.5F}, {7, 2}}).line({{0, -7}, {0, 2}}).line({{-3.5F, -1.5F}, {0, 2}, {3.5F, -1.5F}}); break;
    case Icon::up: pen.line({{0, 6}, {0, -6}}).line({{-5, -1}, {0, -6}, {5, -1}}); break;
    case Icon::plots: pen.line({{-7, -7}, {-7, 6.5F}, {8, 6.5F}}).line({{-4, 2}, {-0.5F, -3}, {2.5F, 0.5F}, {7, -5.5F}}); break;
    case Icon::help: pen.ring({0, 0}, 7.8F).arc({0, -2}, 2.3F, 180, 420).line({{0, 0.8F}, {0, 2}}).dot({0, 4.2F}, 1); break;
    case Icon::close: pen.line({{-4, -4}, {4, 4}}).line({{-4, 4}, {4, -4}}); break;
    case Icon::add: pen.line({{-5.5F, 0}, {5.5F, 0}}).line({{0, -5.5F}, {0, 5.5F}}); break;
    case Icon::remove: pen.line({{-7, -4.5F}, {7, -4.5F}}).line({{-5, -4.5F}, {-4, 7}, {4, 7}, {5, -4.5F}}).line({{-2.5F, -7.5F}, {2.5F, -7.5F}}); break;
    case Icon::tick: pen.line({{-5.5F, 0.5F}, {-2, 4}, {5.5F, -4}}); break;
    case Icon::alert: pen.ring({0, 0}, 7.8F).line({{0, -4.5F}, {0, 1.2F}}).dot({0, 4}, 1); break;
    case Icon::chevron: pen.line({{-3.5F, -1.5F}, {0, 2}, {3.5F, -1.5F}}); break;
  }
  // clang-format on
}

}  // namespace pliant
