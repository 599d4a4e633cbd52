#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "engine/mesh/body_mesh.hpp"

namespace pliant {

/// One body's output vertices, frame after frame, in 3ds Max's PC2 format, which Blender's Mesh Cache
/// modifier reads. The file is readable after every frame, so memory does not grow with the run and a kill
/// loses nothing. Failures throw std::system_error.
class PointCache {
 public:
  using Points = std::span<const glm::vec3>;

  /// Keeps the first `frames` that the file already has, and throws InputError if it has fewer.
  PointCache(std::filesystem::path file, std::size_t points, long first_frame, long frames);

  /// Throws that error, and changes nothing.
  static void check_holds(const std::filesystem::path& file, std::size_t points, long frames);

  void append(std::span<const glm::dvec3> points);
  void for_each_frame(const std::function<void(long frame, Points)>& visit) const;
  /// It appears there whole or not at all. Without `keep` it may move, which needs no room on the disk.
  void save_as(const std::filesystem::path& file, bool keep) const;

  [[nodiscard]] long first_frame() const { return first_frame_; }
  [[nodiscard]] long end_frame() const { return first_frame_ + frames_; }
  [[nodiscard]] std::size_t points() const { return points_; }

 private:
  [[nodiscard]] std::string header() const;
  void write_at(std::streamoff offset, std::string_view bytes) const;
  [[nodiscard]] std::streamoff size() const;

  std::filesystem::path file_;
  std::size_t points_;
  long first_frame_;
  long frames_;
};

}  // namespace pliant
