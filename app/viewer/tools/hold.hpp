#pragma once

#include "app/viewer/player/player.hpp"
#include "app/viewer/stage.hpp"

namespace pliant {

/// A patch or collider in the hand. Making one grabs it; its owner sends the Release.
class Hold {
 public:
  /// A `twist` turns the patch where it is. Otherwise it follows the cursor.
  Hold(Player& player, const Stage& stage, const SurfacePoint& point, double radius, bool twist);

  /// `travel` is in points.
  void drag(glm::dvec2 pixel, glm::dvec2 travel);
  void turn_wheel(glm::dvec2 pixel, double notches);

  /// Whether the run is the same, and the body's vertices are numbered as they were.
  [[nodiscard]] bool fits(const Frame& frame) const;
  /// Where it is on screen now.
  [[nodiscard]] Highlight patch() const;
  [[nodiscard]] int run() const { return run_; }
  [[nodiscard]] int body() const { return point_.body; }
  [[nodiscard]] glm::dvec3 target() const { return move_.target; }
  /// Clockwise. Empty unless it is a twist.
  [[nodiscard]] std::optional<double> turns() const;

 private:
  void twist_by(double degrees);
  void pull_to(glm::dvec2 pixel);

  Player& player_;
  const Stage& stage_;
  int run_;
  std::shared_ptr<const Model> model_;
  SurfacePoint point_;
  double radius_;
  std::vector<int> vertices_;  ///< Of the patch.
  MoveGrab move_;
  double depth_;  ///< Of the plane in which the cursor pulls, m.
  std::optional<glm::dvec3> axis_;
  double degrees_ = 0;
};

}  // namespace pliant
