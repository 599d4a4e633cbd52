#include "engine/drive/hands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <utility>

#include "engine/error.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/solver/handles.hpp"
#include "engine/solver/solver.hpp"

namespace pliant {
namespace {

// A twist goes no faster than this, and waits for a patch that lags, so that no turn is lost.
constexpr double most_degrees_a_step = 12;
constexpr double most_lag = 0.5;  // Radians.

/// What cannot give way, as a collider or a firm grip, needs this long to move by a soft body's size, s.
constexpr double quickest_push = 0.25;

void check_finite(const glm::dvec3& vector, double number = 0) {
  if (!std::isfinite(vector.x + vector.y + vector.z + number))
    throw InputError("a grab or pin needs finite coordinates");
}

const Body& checked_body(const Model& model, int body) {
  if (body < 0 || body >= std::ssize(model.bodies))
    throw InputError(fmt::format("there is no body number {} to grab or pin", body));
  return model.bodies[body];
}

glm::dvec3 approach(const glm::dvec3& from, const glm::dvec3& to, double most) {
  const double way = glm::distance(from, to);
  return way <= most ? to : from + most / way * (to - from);
}

/// Springs on one vertex act as one, to the weighted mean of their targets.
std::vector<Pull> merged(std::vector<Pull> pulls) {
  std::ranges::stable_sort(pulls, {}, &Pull::vertex);
  std::vector<Pull> single;
  for (const Pull& pull : pulls) {
    if (single.empty() || single.back().vertex != pull.vertex) {
      single.push_back(pull);
      continue;
    }
    Pull& sum = single.back();
    sum.weight += pull.weight;
    sum.target += pull.weight / sum.weight * (pull.target - sum.target);
    sum.longest = std::min(sum.longest, pull.longest);
  }
  return single;
}

}  // namespace

void Hands::grab(const Model& model, const Solver& solver, const Grab& command) {
  check_finite(command.point, command.radius);
  Hold hold{command.body, command.point, {}, {}, {command.point}};
  if (checked_body(model, command.body).is_soft()) {
    hold.grip.emplace(model, solver.positions(), command);
  } else {
    hold.first_shift = shifts_[command.body];
  }
  hold_ = std::move(hold);
}

void Hands::move(const MoveGrab& command) {
  check_finite(command.target + command.turn);
  if (hold_) hold_->aim = command;
}

void Hands::pin(const Model& model, const Solver& solver, const Pin& command) {
  check_finite(command.point, command.radius);
  if (!checked_body(model, command.body).is_soft()) throw InputError("a collider stays put without a pin");
  pins_.try_emplace(++pins_made_, model, solver.positions(),
                    Grab{command.body, command.point, command.radius, true});
}

void Hands::act(const Model& model, double time_step, Solver& solver, std::vector<Pull> pulls) {
  if (hold_ && hold_->grip) {
    follow_with_grip(model, time_step, solver);
    hold_->grip->add_pulls(model, time_step, pulls);
  } else if (hold_) {
    follow_with_collider(model, time_step);
  }
  for (const auto& [id, pin] : pins_) pin.add_pulls(model, time_step, pulls);
  solver.pull(merged(std::move(pulls)));
  for (const auto& [body, shift] : shifts_) solver.controls().shift(body, shift);
}

void Hands::follow_with_grip(const Model& model, double time_step, const Solver& solver) {
  Grip& grip = *hold_->grip;
  const glm::dvec3 move = hold_->aim.target - hold_->point;
  grip.move = grip.taken.firm ? approach(grip.move, move, grip.diagonal * time_step / quickest_push) : move;
  if (grip.turn == hold_->aim.turn) return;
  const bool unwinds = glm::dot(hold_->aim.turn - grip.turn, grip.turn) < 0;
  const double keenness =
      unwinds ? 1 : std::max(1 - grip.turning_lag(model, solver.positions()) / most_lag, 0.0);
  grip.turn = approach(grip.turn, hold_->aim.turn, keenness * most_degrees_a_step);
}

void Hands::follow_with_collider(const Model& model, double time_step) {
  double size = 0;
  for (const Body& body : model.bodies) {
    if (body.is_soft()) size = std::max(size, bounds_of(body.mesh.positions).diagonal());
  }
  glm::dvec3& shift = shifts_[hold_->body];
  const glm::dvec3 wanted = hold_->first_shift + (hold_->aim.target - hold_->point);
  shift = size > 0 ? approach(shift, wanted, size * time_step / quickest_push) : wanted;
}

void Hands::renumber(std::span<const int> origins) {
  const auto follow = [&](int& body) {
    const auto found = std::ranges::find(origins, body);
    body = static_cast<int>(found - origins.begin());
    return found != origins.end();
  };
  if (hold_ && !follow(hold_->body)) hold_.reset();
  if (hold_ && hold_->grip) hold_->grip->taken.body = hold_->body;
  for (auto pin = pins_.begin(); pin != pins_.end();)
    pin = follow(pin->second.taken.body) ? std::next(pin) : pins_.erase(pin);
  for (const auto& [collider, shift] : std::exchange(shifts_, {})) {
    if (int body = collider; follow(body)) shifts_[body] = shift;
  }
}

Marks Hands::marks(const Model& model) const {
  Marks marks{{}, std::vector(model.bodies.size(), glm::dvec3(0))};
  for (const auto& [body, shift] : shifts_) marks.shifts[body] = shift;
  for (const auto& [id, grip] : pins_) {
    Marks::Pinned& pin = marks.pins.emplace_back(Marks::Pinned{id,
                                                               grip.taken.body,
                                                               grip.taken.point,
                                                               grip.taken.radius,
                                                               {},
                                                               grip.centre,
                                                               grip.nearest,
                                                               grip.offset});
    for (const Grip::Spring& spring : grip.springs) {
      pin.vertices.push_back(spring.vertex);
      pin.move -= spring.share * model.bodies[pin.body].mesh.positions[spring.vertex];
    }
  }
  return marks;
}

}  // namespace pliant
