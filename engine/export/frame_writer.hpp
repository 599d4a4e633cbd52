#pragma once

#include <map>
#include <set>

#include "engine/export/format.hpp"
#include "engine/export/run_mark.hpp"
#include "engine/export/write_usd.hpp"
#include "engine/export/write_vtu.hpp"
#include "engine/simulation.hpp"

namespace pliant {

/// Writes a run's geometry into a directory that exists. Every file appears whole or not at all, and a
/// failure throws std::system_error. Bodies may come and go between frames.
class FrameWriter {
 public:
  /// Writes the simulation as it is now: as frame 0 or, to go on with a run that was `resumable`, as a later
  /// one. It first sets aside the files that another run wrote: see earlier_run.hpp.
  FrameWriter(std::filesystem::path directory, std::set<Format> formats, const Simulation& simulation,
              long frame = 0);

  /// The next frame, at this many seconds.
  void add(const Simulation& simulation, double time);

  struct Ending {
    bool resumable = false;  ///< Keeps what a checkpoint needs to take the files further.
    bool cut_short = false;
  };
  /// Writes the files that cover all frames.
  void finish(Ending ending);

  /// Where another run's files have moved, if any have.
  [[nodiscard]] std::optional<std::filesystem::path> set_aside_in() const {
    return files_set_aside_ > 0 ? std::optional(aside_) : std::nullopt;
  }
  /// Whether it goes on with a run whose frames so far are elsewhere, in any of the formats.
  [[nodiscard]] bool lacks_earlier_frames() const { return first_frame_ > 0 && !foreign_formats_.empty(); }

 private:
  [[nodiscard]] bool wants(Format format) const { return formats_.contains(format); }
  [[nodiscard]] long frame() const { return std::ssize(times_) - 1; }
  [[nodiscard]] bool caches_points() const { return wants(Format::pc2) || wants(Format::usd); }
  /// Finds from the mark whose files are in the directory.
  void meet_earlier_run();
  /// Numbers those that are new, and clears the way for their files.
  void welcome_bodies(const SceneDescription& scene);
  void list_in_series(const std::string& body);
  void cache_points(const std::string& name, const BodyMesh& mesh, std::span<const glm::dvec3> positions);
  [[nodiscard]] std::filesystem::path partial_file(const std::string& take, const char* extension) const;

  std::filesystem::path directory_;
  std::set<Format> formats_;
  double time_step_;
  long first_frame_;
  RunMark mark_;
  std::string partial_ending_;  ///< It tells scenes apart, so that none goes on with another's frames.
  std::filesystem::path mark_file_, aside_;
  std::set<Format> foreign_formats_;  ///< Those in which any files that are there are another run's.
  std::vector<double> times_;         ///< By frame.
  std::vector<SeriesEntry> series_;
  std::map<std::string, int> parts_;  ///< Each body that there has been, by name.
  std::size_t files_set_aside_ = 0;
  std::vector<Take> takes_;
  std::map<std::string, std::size_t> latest_takes_;  ///< By body.
};

}  // namespace pliant
