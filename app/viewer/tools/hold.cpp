#include "app/viewer/tools/hold.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>

#include "app/viewer/tools/aim.hpp"

namespace pliant {
namespace {

constexpr double reach_per_notch = 1.03;
constexpr double degrees_per_point = 1;
constexpr double degrees_per_notch = 30;

}  // namespace

Hold::Hold(Player& player, const Stage& stage, const SurfacePoint& point, double radius, bool twist)
    : player_(player),
      stage_(stage),
      run_(player.frame().run),
      model_(player.frame().scene->model),
      point_(point),
      radius_(radius),
      vertices_(stage.patch_at(point, radius)),
      move_{stage.position(point)},
      depth_(stage.view.camera.depth_of(move_.target)) {
  const Grab grab{point.body, move_.target, radius, twist};
  if (twist) {
    const glm::dvec3 ahead = glm::normalize(grab.point - stage.view.camera.eye());
    axis_ = twist_axis(*model_, player.frame().marks, stage.positions(point.body), grab).value_or(ahead);
    // Dragging right turns it clockwise or, about an upright axis, moves its near side right.
    if (glm::dot(*axis_, ahead + glm::dvec3(0, 1, 0)) < 0) axis_ = -*axis_;
  }
  player.send(grab);
}

void Hold::drag(glm::dvec2 pixel, glm::dvec2 travel) {
  if (axis_) return twist_by(degrees_per_point * travel.x);
  pull_to(pixel);
}

void Hold::turn_wheel(glm::dvec2 pixel, double notches) {
  if (axis_) return twist_by(degrees_per_notch * notches);
  depth_ *= std::pow(reach_per_notch, notches);
  pull_to(pixel);
}

bool Hold::fits(const Frame& frame) const {
  if (frame.run != run_ || point_.body >= std::ssize(frame.model().bodies)) return false;
  if (frame.model().description.bodies[point_.body].name != model_->description.bodies[point_.body].name)
    return false;
  const Body& then = model_->bodies[point_.body];
  const Body& now = frame.model().bodies[point_.body];
  return now.first_vertex == then.first_vertex && now.mesh.positions.size() == then.mesh.positions.size();
}

Highlight Hold::patch() const {
  const glm::dvec3 centre = stage_.position(point_);
  if (!model_->bodies[point_.body].is_soft())
    return {point_.body, centre, std::numeric_limits<double>::infinity()};
  return {point_.body, centre, radius_, Highlight::Kind::held, vertices_};
}

std::optional<double> Hold::turns() const { return axis_ ? std::optional(degrees_ / 360) : std::nullopt; }

void Hold::twist_by(double degrees) {
  degrees_ += degrees;
  move_.turn = degrees_ * *axis_;
  player_.send(move_);
}

void Hold::pull_to(glm::dvec2 pixel) {
  move_.target = stage_.view.camera.point_at(pixel, depth_);
  // Below the ground, a pull could only crush the body.
  if (const auto ground = stage_.view.ground_height) move_.target.y = std::max(move_.target.y, *ground);
  player_.send(move_);
}

}  // namespace pliant
