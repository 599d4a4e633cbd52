#pragma once

#include <map>
#include <optional>

#include "engine/drive/grip.hpp"
#include "engine/marks.hpp"

namespace pliant {

class Solver;

/// What the user holds, has pinned and has pushed about. It is plain data, which outlasts any solver. The
/// commands throw InputError, and change nothing, if they name no such body or have no finite numbers.
class Hands {
 public:
  void grab(const Model& model, const Solver& solver, const Grab& command);
  void move(const MoveGrab& command);
  void release() { hold_.reset(); }
  void pin(const Model& model, const Solver& solver, const Pin& command);
  void unpin(int id) { pins_.erase(id); }

  /// Follows the mouse for one substep, and tells the solver what that substep must heed: that, and
  /// the `pulls` of others.
  void act(const Model& model, double time_step, Solver& solver, std::vector<Pull> pulls);
  /// `origins` has, for each body of a new model, its number in the old or -1.
  void renumber(std::span<const int> origins);

  [[nodiscard]] bool holds() const { return hold_.has_value(); }
  /// All but its balls.
  [[nodiscard]] Marks marks(const Model& model) const;

 private:
  struct Hold {
    int body = 0;
    glm::dvec3 point{0};
    std::optional<Grip> grip;   ///< Empty for a collider.
    glm::dvec3 first_shift{0};  ///< The collider's, when it was taken.
    MoveGrab aim;
  };

  void follow_with_grip(const Model& model, double time_step, const Solver& solver);
  void follow_with_collider(const Model& model, double time_step);

  std::optional<Hold> hold_;
  std::map<int, Grip> pins_;  ///< By id.
  int pins_made_ = 0;
  std::map<int, glm::dvec3> shifts_;  ///< By collider.
};

}  // namespace pliant
