#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <numbers>

#include "app/viewer/panels/panels.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/mesh/place.hpp"

namespace pliant {
namespace {

ImVec2 pixel_of(const Camera& camera, const glm::dvec3& point) {
  const glm::vec2 pixel = camera.pixel_of(point);
  return {pixel.x, pixel.y};
}

void draw_pin(ImDrawList& layer, ImVec2 centre, bool hovered) {
  layer.AddCircleFilled(centre, dp(14), colour::paper);
  layer.AddCircleFilled(centre, dp(12), hovered ? colour::error : colour::ink);
  draw_icon(layer, hovered ? Icon::close : Icon::pin, centre, colour::paper);
}

void draw_tether(ImDrawList& layer, ImVec2 held, ImVec2 target) {
  layer.AddLine(held, target, colour::ink, dp(2));
  layer.AddCircleFilled(held, dp(3), colour::ink);
  layer.AddCircleFilled(target, dp(7), colour::ink);
  layer.AddCircleFilled(target, dp(5), colour::paper);
}

/// A ring that fills once for each turn, with the count beneath it.
void draw_dial(ImDrawList& layer, ImVec2 centre, double turns) {
  constexpr float top = -std::numbers::pi_v<float> / 2;
  const float radius = dp(40);
  const float hand = top + static_cast<float>(2 * std::numbers::pi * std::fmod(turns, 1));
  layer.AddCircle(centre, radius, colour::paper, 64, dp(8));
  if (std::abs(turns) >= 1) layer.AddCircle(centre, radius, IM_COL32(166, 194, 248, 255), 64, dp(4));
  layer.PathArcTo(centre, radius - 0.5F, top, hand, 64);
  layer.PathStroke(colour::accent, 0, dp(4));
  const ImVec2 knob = centre + ImVec2(std::cos(hand), std::sin(hand)) * radius;
  layer.AddCircleFilled(knob, dp(8), colour::paper);
  layer.AddCircleFilled(knob, dp(6), colour::accent);

  const std::string count = fmt::format("{:.2f} turns", turns);
  const ImVec2 size = ImGui::CalcTextSize(count.c_str());
  const ImVec2 corner = ImFloor(centre + ImVec2(-size.x / 2, radius + dp(17)));
  layer.AddRectFilled(corner - dp(10, 5), corner + size + dp(10, 5), colour::ink, dp(13));
  layer.AddText(corner, colour::paper, count.c_str());
}

/// The box round a body at the place that it is being given.
void draw_ghost(ImDrawList& layer, const Camera& camera, const Model& model, const BodyDescription& placed) {
  const auto built = std::ranges::find(model.description.bodies, placed.name, &BodyDescription::name);
  if (built == model.description.bodies.end()) return;
  const glm::dmat3 unrotate = rotation_matrix(-built->rotate);
  Bounds own;
  for (const glm::dvec3& point : model.bodies[model.body_called(placed.name)].mesh.positions) {
    own.include(unrotate * (point - built->position) / built->scale);
  }
  const auto corner = [&](int bits) {
    const glm::dvec3 local = glm::mix(own.min, own.max, glm::bvec3(bits & 1, bits & 2, bits & 4));
    return rotation_matrix(placed.rotate) * (placed.scale * local) + placed.position;
  };
  for (int bits = 0; bits < 8; ++bits) {
    for (const int axis : {1, 2, 4}) {
      const glm::dvec3 from = corner(bits);
      const glm::dvec3 to = corner(bits | axis);
      if (from == to || camera.depth_of(from) <= 0 || camera.depth_of(to) <= 0) continue;
      layer.AddLine(pixel_of(camera, from), pixel_of(camera, to), colour::accent, dp(2));
    }
  }
}

}  // namespace

void draw_markers(const Desk& desk, const Camera& camera) {
  ImDrawList& layer = *ImGui::GetBackgroundDrawList();
  const Frame& frame = desk.player.frame();
  for (const Marks::Pinned& pin : frame.marks.pins) {
    if (camera.depth_of(pin.point) > 0)
      draw_pin(layer, pixel_of(camera, pin.point), desk.tools.hovered_pin() == pin.id);
  }
  if (frame.overlap && camera.depth_of(*frame.overlap) > 0) {
    layer.AddCircle(pixel_of(camera, *frame.overlap), dp(18), colour::paper, 48, dp(7));
    layer.AddCircle(pixel_of(camera, *frame.overlap), dp(18), colour::error, 48, dp(3));
  }
  if (desk.placing) draw_ghost(layer, camera, frame.model(), *desk.placing);
  const std::optional<Hold>& hold = desk.tools.hold();
  if (!hold) return;
  const ImVec2 target = pixel_of(camera, hold->target());
  if (hold->turns()) return draw_dial(layer, target, *hold->turns());
  draw_tether(layer, pixel_of(camera, hold->patch().centre), target);
}

}  // namespace pliant
