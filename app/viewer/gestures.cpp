#include "app/viewer/gestures.hpp"

#include <algorithm>
#include <cmath>

#include "engine/mesh/bounds.hpp"

namespace pliant {
namespace {

constexpr double grab_radius_fraction = 0.1;  // Of the body's diagonal at rest.
constexpr double reach_per_notch = 1.03;

}  // namespace

void Gestures::handle(const Event& event, bool over_panel) {
  // A drag that began in the scene goes on over the panels.
  const bool mouse_is_free = dragging_ || !over_panel;
  if (const auto* moved = std::get_if<CursorMoved>(&event)) move(moved->pixel);
  if (const auto* pressed = std::get_if<ButtonPressed>(&event); pressed && mouse_is_free)
    press(pressed->button);
  if (const auto* released = std::get_if<ButtonReleased>(&event)) release(released->button);
  if (const auto* wheel = std::get_if<WheelTurned>(&event); wheel && mouse_is_free)
    turn_wheel(wheel->notches);
  if (const auto* key = std::get_if<KeyTyped>(&event)) type(key->character);
  if (const auto* file = std::get_if<FileDropped>(&event)) player_.open(file->path);
}

void Gestures::follow_run() {
  if (!hold_ || hold_->run == player_.frame().run) return;
  hold_.reset();
  dragging_.reset();
}

Highlight Gestures::held_patch() const {
  if (!hold_) return {};
  return {hold_->point.body, stage_.position(hold_->point), hold_->radius};
}

void Gestures::press(Button button) {
  if (dragging_) return;
  dragging_ = button;
  if (button != Button::left) return;
  if (const std::optional<SurfacePoint> point = stage_.pick(cursor_)) grab(*point);
}

void Gestures::release(Button button) {
  if (dragging_ != button) return;
  if (hold_) player_.send(Release{});
  hold_.reset();
  dragging_.reset();
}

void Gestures::move(glm::dvec2 pixel) {
  const glm::dvec2 travel = pixel - cursor_;
  cursor_ = pixel;
  if (hold_) {
    pull();
  } else if (dragging_ == Button::left) {
    stage_.camera().orbit(travel);
  } else if (dragging_) {
    stage_.camera().pan(travel);
  }
}

void Gestures::turn_wheel(double notches) {
  if (hold_) {
    hold_->depth *= std::pow(reach_per_notch, notches);
    pull();
  } else {
    stage_.camera().zoom(notches, cursor_);
  }
}

void Gestures::type(char32_t character) {
  if (character == ' ') player_.set_paused(!player_.paused());
  if (character == 's' || character == 'S') player_.step_once();
  if (character == 'r' || character == 'R') player_.reset();
  // Moving the camera would fling a body that is held.
  if ((character == 'f' || character == 'F') && !hold_) stage_.frame_bodies();
}

void Gestures::grab(const SurfacePoint& point) {
  const int run = player_.frame().run;
  const double diagonal = bounds_of(player_.frame().model().bodies[point.body].mesh.positions).diagonal();
  const glm::dvec3 position = stage_.position(point);
  hold_ = Hold{run, point, grab_radius_fraction * diagonal, stage_.camera().depth_of(position)};
  player_.send(Grab{point.body, position, hold_->radius});
}

void Gestures::pull() {
  glm::dvec3 target = stage_.camera().point_at(cursor_, hold_->depth);
  // Below the ground, a pull could only crush the body.
  if (const auto ground = player_.setup().ground_height) {
    target.y = std::max(target.y, *ground);
  }
  player_.send(MoveGrab{target});
}

}  // namespace pliant
