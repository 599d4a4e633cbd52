#pragma once

#include <glm/vec3.hpp>
#include <vector>

#include "engine/compute/archive.hpp"
#include "engine/solver/layout.hpp"
#include "engine/solver/per_body.hpp"

namespace pliant {

/// Where a handle puts a vertex: its bent rest position, plus turn·(that − pivot) + shift.
struct HandleMotion {
  Float4 turn[3];  ///< The columns of the rotation less the identity, so that no turn moves nothing.
  Float4 shift;
  Float4 pivot_high, pivot_low;
};

/// Leads each handle along its keys. A handle holds its coordinates exactly, whatever force that takes. One
/// that a collision stops falls behind, and catches up by an edge's length each step once it can.
///
/// After the model's handles comes one for each collider, which holds what those leave of it.
class Handles {
 public:
  Handles(const Model& model, const Layout& layout);

  [[nodiscard]] int count() const { return static_cast<int>(tracks_.size()); }

  /// From now on, the handles of this collider want it this much further than their keys do.
  void shift(int body, const glm::dvec3& by);
  /// From now on, this one of the model's handles adds these to its keys: m, and a rotation vector in
  /// degrees.
  void offset(int handle, const glm::dvec3& move, const glm::dvec3& turn);
  /// From now on, they want each of its vertices this far from its rest position before they move it.
  void bend(int body, std::span<const glm::dvec3> by);
  /// Goes on from where `earlier` has got to. `origins` has each body's number in its model, or -1.
  void take_over(const Handles& earlier, std::span<const int> origins);

  /// Plans the step that ends at `time`.
  PerBody<HandleMotion> aim(double time);
  /// Plans a step that goes this share of the way to where the keys want them at `time`, however far that is.
  PerBody<HandleMotion> aim(double time, double share);
  /// Into how many equal steps the way there must be cut for each to be foreseen within an edge's length.
  [[nodiscard]] int steps_needed(double time, int most) const;

  /// The planned step's bends, for the layout's vertices after the soft ones. Empty if no collider is bent.
  [[nodiscard]] std::vector<Float4> aimed_bends() const;

  /// How much of their last step the handles are about to repeat, from 0 to 2.
  [[nodiscard]] double continuation() const;

  /// The step's iterate now makes only `share` of this handle's way from the safe move.
  void shorten(int handle, double share);
  /// The same for all of a body's handles, where the solver could not clear the way. They go more slowly for
  /// the next few steps.
  void hold_back(int body, double share);
  void accept_move();
  void end_step();
  void archive(Archive& archive);

  /// A bound on the distance from any of its vertices to where the keys want it, m.
  [[nodiscard]] double lag(int handle) const;
  /// Whether any handle moved in the last step.
  [[nodiscard]] bool moved() const;
  /// The largest lag among the handles of bent colliders.
  [[nodiscard]] double bent_lag() const;
  /// Whether the model's handles hold it, or it has been shifted or bent.
  [[nodiscard]] bool holds(int body) const { return held_[body] != 0; }

 private:
  struct Pose {
    glm::dvec3 move{0};
    glm::dvec3 turn{0};              ///< A rotation vector, radians.
    std::vector<glm::dvec3> bend{};  ///< By vertex of the body. Empty: none.
  };
  struct Track {
    int body;
    glm::dvec3 pivot;
    double radius;  ///< From the pivot to its farthest vertex.
    double edge;
    double speed_limit;  ///< m a step.
    glm::dvec3 shift{0};
    Pose offset{};
    Pose earlier{}, reached{}, aimed{}, wanted{};
    double safe_share = 0;  ///< Of the way from `reached` to `aimed`.
    double share = 1;
    bool held_back = false;

    [[nodiscard]] double distance(const Pose& a, const Pose& b) const;
  };

  [[nodiscard]] PerBody<HandleMotion> motions() const;
  /// Null for a collider's own.
  [[nodiscard]] const HandleDescription* description(int handle) const;
  [[nodiscard]] Pose wanted_pose(int handle, double time) const;
  static Pose keyed_pose(const HandleDescription& handle, double time);
  static Pose between(const Pose& a, const Pose& b, double share);

  const Model& model_;
  glm::dvec3 origin_;
  std::vector<int> first_bends_;  ///< By body: where it starts in aimed_bends(); and then their number.
  std::vector<Track> tracks_;
  std::vector<int> held_;
};

}  // namespace pliant
