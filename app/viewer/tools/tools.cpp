#include "app/viewer/tools/tools.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <limits>

#include "app/viewer/tools/aim.hpp"

namespace pliant {
namespace {

// In points.
constexpr double longest_click = 4;
constexpr double pin_reach = 14;

}  // namespace

void Tools::handle(const Event& event, bool over_panel, double scale) {
  scale_ = scale;
  if (std::holds_alternative<CursorLeft>(event)) in_window_ = false;
  if (const auto* moved = std::get_if<CursorMoved>(&event)) move(moved->pixel);
  if (const auto* key = std::get_if<KeyChanged>(&event)) modifiers_ = key->modifiers;
  // A drag that began in the scene goes on over the panels.
  in_scene_ = dragging_ || (in_window_ && !over_panel);
  if (const auto* change = std::get_if<ButtonChanged>(&event)) {
    if (!change->down) release(change->button);
    if (change->down && in_scene_ && !dragging_) press(change->button);
  }
  if (const auto* wheel = std::get_if<WheelTurned>(&event); wheel && in_scene_) {
    if (hold_) return hold_->turn_wheel(cursor_, wheel->notches);
    stage_.view.camera.zoom(wheel->notches, cursor_);
  }
}

void Tools::follow_frame() {
  if (!hold_ || hold_->fits(player_.frame())) return;
  // A new run holds nothing, and a Release would cut a replay short.
  if (hold_->run() != player_.frame().run) hold_.reset();
  let_go();
}

void Tools::let_go() {
  if (hold_) player_.send(Release{});
  hold_.reset();
  dragging_.reset();
  clicked_.reset();
}

void Tools::pin() {
  if (hold_) {
    const Highlight patch = hold_->patch();
    if (!is_soft(patch.body)) return;
    player_.send(Pin{patch.body, patch.centre, patch.radius});
    let_go();
  } else if (const std::optional<int> id = pin_under_cursor()) {
    player_.send(Unpin{*id});
  } else if (const auto point = stage_.pick(cursor_); in_scene_ && point && is_soft(point->body)) {
    player_.send(Pin{point->body, stage_.position(*point), radius(Tool::pin, point->body)});
  }
}

void Tools::unpin_all() {
  for (const Marks::Pinned& pinned : player_.frame().marks.pins) player_.send(Unpin{pinned.id});
}

void Tools::throw_ball() {
  const Frame& frame = player_.frame();
  if (!frame.scene) return;
  const View& view = stage_.view;
  const glm::dvec2 pixel = in_scene_ ? cursor_ : view.camera.pixel_of(view.camera.focus());
  const std::optional<SurfacePoint> point = stage_.pick(pixel);
  const glm::dvec3 target =
      point ? stage_.position(*point) : backdrop_point(view.camera, pixel, view.ground_height);
  player_.send(aim_ball(view.camera, target, size_ * ball_radius(frame.model(), frame.marks), frame.settings,
                        view.ground_height));
}

void Tools::set_size(double size) { size_ = std::clamp(size, 1 / size_spread, size_spread); }

Tool Tools::tool() const {
  if (hold_) return hold_->turns() ? Tool::twist : Tool::grab;
  if (!in_scene_) return chosen;
  return modifiers_.control ? Tool::twist : modifiers_.shift ? Tool::pin : chosen;
}

std::optional<int> Tools::hovered_pin() const {
  return tool() == Tool::pin ? pin_under_cursor() : std::nullopt;
}

std::vector<Highlight> Tools::highlights() const {
  std::vector<Highlight> patches;
  if (hold_) patches.push_back(hold_->patch());
  if (in_scene_ && !dragging_ && tool() != Tool::ball && !hovered_pin()) {
    const std::optional<SurfacePoint> point = stage_.pick(cursor_);
    if (point && is_soft(point->body)) {
      const double reach = radius(tool(), point->body);
      patches.push_back({point->body, stage_.position(*point), reach, Highlight::Kind::hovered,
                         stage_.patch_at(*point, reach)});
    } else if (point && tool() == Tool::grab) {
      patches.push_back({point->body, {}, std::numeric_limits<double>::infinity(), Highlight::Kind::hovered});
    }
  }
  for (const Marks::Pinned& pinned : player_.frame().marks.pins) {
    patches.push_back({pinned.body, pinned.point, pinned.radius, Highlight::Kind::pinned, pinned.vertices});
  }
  return patches;
}

void Tools::press(Button button) {
  const Tool used = tool();
  const std::optional<SurfacePoint> point = button == Button::left ? stage_.pick(cursor_) : std::nullopt;
  const bool on_soft_body = point && is_soft(point->body);
  if (button == Button::left && used == Tool::pin && (on_soft_body || pin_under_cursor())) return pin();
  dragging_ = button;
  if (button == Button::left && used == Tool::ball) clicked_ = cursor_;
  if ((used == Tool::grab && point) || (used == Tool::twist && on_soft_body)) {
    hold_.emplace(player_, stage_, *point, radius(used, point->body), used == Tool::twist);
  }
}

void Tools::release(Button button) {
  if (dragging_ != button) return;
  if (clicked_) throw_ball();
  let_go();
}

void Tools::move(glm::dvec2 pixel) {
  const glm::dvec2 travel = pixel - cursor_;
  cursor_ = pixel;
  in_window_ = true;
  if (clicked_ && glm::distance(*clicked_, pixel) <= longest_click * scale_) return;
  clicked_.reset();
  if (hold_) {
    hold_->drag(pixel, travel / scale_);
  } else if (dragging_ == Button::left) {
    stage_.view.camera.orbit(travel);
  } else if (dragging_) {
    stage_.view.camera.pan(travel);
  }
}

std::optional<int> Tools::pin_under_cursor() const {
  const Camera& camera = stage_.view.camera;
  for (const Marks::Pinned& pinned : player_.frame().marks.pins) {
    const bool near = glm::distance(camera.pixel_of(pinned.point), cursor_) <= pin_reach * scale_;
    if (in_scene_ && near && camera.depth_of(pinned.point) > 0) return pinned.id;
  }
  return std::nullopt;
}

double Tools::radius(Tool tool, int body) const {
  return size_ * (tool == Tool::grab ? grab_radius : clamp_radius)(player_.frame().model(), body);
}

}  // namespace pliant
