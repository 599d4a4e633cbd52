#pragma once

#include <functional>
#include <future>

#include "app/video/video_writer.hpp"
#include "app/viewer/messages.hpp"
#include "app/viewer/player/player.hpp"

namespace pliant {

struct RecordingOptions {
  enum class Format { mp4, webm, gif };
  enum class Size { window, hd, full_hd, ultra_hd, custom };

  Format format = Format::mp4;
  Size size = Size::window;
  glm::ivec2 custom_size{1080, 1080};
  bool panels = false;
  std::string name;  ///< May have a folder. Empty: the scene's, in the working directory.
};

/// Makes videos and snapshots. A video lasts as long as the steps taken while it is recorded.
class Recorder {
 public:
  /// Takes a picture of the frame on screen.
  using Photograph = std::function<Image(glm::ivec2 size, bool panels)>;

  Recorder(Player& player, Messages& messages) : player_(player), messages_(messages) {}

  /// These two take effect at the next capture().
  void toggle();
  void take_snapshot() { wants_snapshot_ = true; }
  /// Call it for each step that the simulation takes.
  void add_time(double seconds) { seconds_ += seconds; }
  /// Call it whenever the frame is new, and after input.
  void capture(glm::ivec2 window_size, const Photograph& photograph);
  /// Reports a video that has been completed.
  void collect();
  /// Completes any video and waits for it. Throws if that fails.
  void finish();

  [[nodiscard]] bool recording() const { return video_ != nullptr; }
  [[nodiscard]] bool finishing() const { return finishing_.valid(); }
  [[nodiscard]] double seconds() const { return seconds_; }
  [[nodiscard]] glm::ivec2 size(glm::ivec2 window_size) const;
  /// Where the next video would go. No file has that name.
  [[nodiscard]] std::filesystem::path video_file() const;

  RecordingOptions options;

 private:
  void start(glm::ivec2 size);
  void stop();
  [[nodiscard]] std::filesystem::path unused_file(const char* extension) const;

  Player& player_;
  Messages& messages_;
  bool wants_video_ = false;
  bool wants_snapshot_ = false;
  std::unique_ptr<VideoWriter> video_;
  std::filesystem::path file_;
  glm::ivec2 size_{0};
  double seconds_ = 0;
  std::future<void> finishing_;
};

}  // namespace pliant
