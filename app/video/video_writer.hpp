#pragma once

#include <filesystem>
#include <memory>

#include "app/video/image.hpp"

namespace pliant {

/// Makes an MP4, WebM or GIF file through ffmpeg, in which a second lasts a simulated second.
class VideoWriter {
 public:
  /// The frame rate is chosen so that steps of `time_step` fall evenly on the video's frames. Throws
  /// InputError for an unknown extension, an impossible size or a place that cannot be written, and
  /// std::runtime_error if ffmpeg is missing.
  VideoWriter(const std::filesystem::path& file, glm::ivec2 size, double time_step);
  /// Without finish(), it keeps what there is, under a name that was free, and reports no failure.
  ~VideoWriter();
  VideoWriter(const VideoWriter&) = delete;
  VideoWriter& operator=(const VideoWriter&) = delete;

  /// Whether a picture of the scene after this many simulated seconds of recording would be used.
  [[nodiscard]] bool wants(double seconds) const;
  /// The picture fills the video up to `seconds`. It is encoded in the background: this waits only for the
  /// one before. Throws if ffmpeg has failed, as on a full disk.
  void add(const Image& image, double seconds);
  /// Waits for ffmpeg, and gives the file its name. Throws as add() does, and leaves the frames so far as an
  /// MP4 beside it. A GIF is made only now, once its colours are known, which can take as long as it plays;
  /// any thread may call this.
  /// A video that is `cut_short` takes another name rather than replace a file.
  void finish(bool cut_short = false);

  /// Of the video so far.
  [[nodiscard]] double duration() const;

 private:
  class Encoder;
  std::unique_ptr<Encoder> encoder_;
};

}  // namespace pliant
