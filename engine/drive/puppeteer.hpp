#pragma once

#include <span>
#include <vector>

#include "engine/rig/rig.hpp"
#include "engine/solver/pull.hpp"

namespace pliant {

class Archive;
class Handles;
struct Model;

/// Knows the pose that each character is to have at any time, and leads its body there.
class Puppeteer {
 public:
  explicit Puppeteer(const Model& model);

  /// From now on the body keeps this pose, whatever its clip.
  void hold(int body, const Pose& pose) { parts_[body].held = pose; }

  void bend_colliders(const Model& model, double time, Handles& handles) const;
  /// The springs from the bones to the flesh of solids. Their force is bounded unless it is `quasistatic`,
  /// where one step may go any distance.
  [[nodiscard]] std::vector<Pull> pulls(const Model& model, double time, double time_step,
                                        bool quasistatic) const;

  /// After an edit at `time`. A new body, or one with another clip, eases into it from the pose that it has.
  /// `origins` has, for each body of `after`, its number in `before` or -1.
  void recast(const Model& before, const Model& after, std::span<const int> origins, double time);
  void archive(Archive& archive);

 private:
  struct Part {
    double since = 0;  ///< When its clip began, s.
    Pose from{};       ///< Its pose then. Empty: the bind pose.
    Pose held{};       ///< Empty: it follows its clip.
  };

  /// Empty if nothing drives the body.
  [[nodiscard]] Pose pose_at(const Model& model, int body, double time) const;

  std::vector<Part> parts_;  ///< By body.
};

}  // namespace pliant
