#pragma once

#include <map>
#include <set>

#include "engine/export/format.hpp"
#include "engine/export/write_usd.hpp"
#include "engine/export/write_vtu.hpp"
#include "engine/simulation.hpp"

namespace pliant {

/// Writes a run's geometry into a directory that exists. Every file appears whole or not at all, and a
/// failure throws std::system_error. Bodies may come and go between frames.
class FrameWriter {
 public:
  /// Writes the simulation as it is now: as frame 0 or, to go on with a run that was `resumable`, as a later
  /// one. A run from frame 0 first sets aside the files that an earlier one wrote: see earlier_run.hpp.
  FrameWriter(std::filesystem::path directory, std::set<Format> formats, const Simulation& simulation,
              long frame = 0);

  /// The next frame, at this many seconds.
  void add(const Simulation& simulation, double time);
  /// Writes the files that cover all frames. With `resumable`, what they were made from stays beside them.
  void finish(bool resumable = false);

  [[nodiscard]] std::size_t files_set_aside() const { return files_set_aside_; }

 private:
  [[nodiscard]] bool wants(Format format) const { return formats_.contains(format); }
  [[nodiscard]] long frame() const { return std::ssize(times_) - 1; }
  /// Numbers those that are new, and clears the way for their files.
  void welcome_bodies(const SceneDescription& scene);
  void list_in_series(const std::string& body);
  void cache_points(const std::string& name, const BodyMesh& mesh, std::span<const glm::dvec3> positions);
  [[nodiscard]] std::filesystem::path partial_file(const std::string& take, const char* extension) const;

  std::filesystem::path directory_;
  std::set<Format> formats_;
  double time_step_;
  long first_frame_;
  std::string partial_ending_;  ///< It tells scenes apart, so that none goes on with another's frames.
  std::vector<double> times_;   ///< By frame.
  std::vector<SeriesEntry> series_;
  std::map<std::string, int> parts_;  ///< Each body that there has been, by name.
  std::size_t files_set_aside_ = 0;
  std::vector<Take> takes_;
  std::map<std::string, std::size_t> latest_takes_;  ///< By body.
};

}  // namespace pliant
