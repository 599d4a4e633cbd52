#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "engine/simulation.hpp"

namespace pliant::test {

/// The default gravity, m/s².
constexpr double g = 9.81;

/// A scene on one CPU thread, every frame of which the exact oracle judges, unless it is PBNG's.
class SceneRun {
 public:
  /// `text` is a scene file's.
  explicit SceneRun(std::string_view text, const std::vector<std::string>& overrides = {});
  explicit SceneRun(SceneDescription description, std::shared_ptr<Device> device = make_cpu_device(1));

  /// Fails the test at the first intersection, and takes no more steps after it. Returns the last report.
  const StepReport& step(int frames = 1);
  /// All the scene's frames.
  const StepReport& finish() { return step(model().description.frames - static_cast<int>(reports.size())); }

  [[nodiscard]] const Model& model() const { return simulation.model(); }
  [[nodiscard]] std::vector<glm::dvec3> positions(int body) const;
  /// Of a solid or cloth.
  [[nodiscard]] glm::dvec3 centre_of_mass(int body = 0) const;
  [[nodiscard]] glm::dvec3 momentum(int body = 0) const;
  /// Of any edge of its surface, as a strain.
  [[nodiscard]] double largest_stretch(int body = 0) const;

  Simulation simulation;
  std::vector<StepReport> reports;

 private:
  [[nodiscard]] glm::dvec3 weigh(int body, const std::vector<glm::dvec3>& values) const;

  bool failed_ = false;
};

double largest_distance(const std::vector<glm::dvec3>& a, const std::vector<glm::dvec3>& b);

}  // namespace pliant::test
