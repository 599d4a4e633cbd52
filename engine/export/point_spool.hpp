#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// One body's output vertices, frame after frame in single precision, in a file. Formats that hold a whole
/// animation are made from it at the end, so memory does not grow with the run. Failures throw
/// std::system_error.
class PointSpool {
 public:
  using Points = std::span<const glm::vec3>;

  /// Keeps the first `frames` that the file already has, and throws InputError if it has fewer.
  PointSpool(std::filesystem::path file, std::size_t points, long frames);

  void append(std::span<const glm::dvec3> points);
  void for_each_frame(const std::function<void(long frame, Points)>& visit) const;
  void remove() const;

  [[nodiscard]] long frames() const { return frames_; }
  [[nodiscard]] std::size_t points() const { return points_; }

 private:
  std::filesystem::path file_;
  std::size_t points_;
  long frames_;
};

}  // namespace pliant
