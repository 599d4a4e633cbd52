#include "app/video/video_writer.hpp"

#include <fmt/core.h>
#include <cmath>
#include <future>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <utility>

#include "app/video/scratch_file.hpp"
#include "app/video/video_format.hpp"
#include "engine/output_files.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

fs::path prepared(const fs::path& file) {
  prepare_file(file, "the video");
  return absolute(behind_links(file));
}

std::string whereabouts(const fs::path& file) { return "the video so far is " + file.string(); }

/// Gives a draft that holds anything a name that no later run writes to. Returns the name, or nothing.
fs::path rescue(const fs::path& draft) {
  std::error_code error;
  if (file_size(draft, error) == 0 || error) {
    fs::remove(draft, error);
    return {};
  }
  const fs::path name =
      unused_name(fs::path(draft).replace_extension().replace_extension() += "-unfinished", ".mp4");
  fs::rename(draft, name, error);
  return error ? draft : name;
}

fs::path vacant_draft(const fs::path& file) {
  fs::path draft = absolute(file) += ".partial";
  if (const fs::path earlier = rescue(draft); !earlier.empty())
    std::cerr << "what a killed run had filmed is now " << earlier.string() << '\n';
  return draft;
}

}  // namespace

class VideoWriter::Encoder {
 public:
  Encoder(const fs::path& file, VideoFormat format, glm::ivec2 size, double time_step)
      : task_("cannot write " + file.string()),
        format_(format),
        size_(size),
        period_(frame_period(format, time_step)),
        file_(prepared(file)),
        draft_(vacant_draft(file)),
        palette_(absolute(file), ".partial-palette"),
        ffmpeg_(task_, drafting_arguments(format, size, period_, {draft_, palette_.path})) {}

  /// Frames that end by then and are not yet written.
  [[nodiscard]] long frames_due(double seconds) const {
    constexpr double slack = 0.1;  // Of a frame, for the rounding of times and rates.
    return std::lround(std::floor(seconds / period_ + slack)) - frames_;
  }

  [[nodiscard]] bool wants(double seconds) const { return !first_ || frames_due(seconds) > 0; }
  [[nodiscard]] double duration() const { return static_cast<double>(frames_) * period_; }

  void add(const Image& image, double seconds) {
    if (image.size != size_ || finished_)
      throw std::logic_error(task_ + ": a picture does not fit the video");
    if (!first_) first_ = image;
    if (frames_due(seconds) > 0) send(image, frames_due(seconds));
  }

  void send(const Image& image, long copies) {
    if (sending_.valid()) sending_.get();
    frames_ += copies;
    sending_ = std::async(std::launch::async, [this, copies, pixels = image.pixels] {
                 for (long copy = 0; copy < copies; ++copy) ffmpeg_.write(pixels);
               }).share();
  }

  void finish(bool cut_short) {
    if (std::exchange(finished_, true)) return;
    try {
      if (!first_) throw std::runtime_error(task_ + ": nothing was recorded");
      if (frames_ == 0) send(*first_, 1);
      sending_.get();
      ffmpeg_.finish();
      convert(cut_short);
    } catch (const std::exception& failure) {
      const fs::path kept = rescue(draft_);
      if (kept.empty()) throw;
      if (!cut_short) throw std::runtime_error(fmt::format("{}; {}", failure.what(), whereabouts(kept)));
      std::cerr << whereabouts(kept) << '\n';
      throw;
    }
    fs::remove(draft_);
    palette_.remove();
  }

 private:
  void convert(bool cut_short) {
    const ScratchFile whole(file_, ".partial-whole");
    const bool is_device = exists(file_) && !is_regular_file(file_);  // Or a pipe.
    Ffmpeg(task_, finishing_arguments(format_, {draft_, palette_.path}, is_device ? file_ : whole.path))
        .finish();
    if (is_device) return;
    const fs::path name = cut_short && exists(file_)
                              ? unused_name(fs::path(file_).replace_extension(), file_.extension().string())
                              : file_;
    fs::rename(whole.path, name);
    if (cut_short) std::cerr << whereabouts(name) << '\n';
  }

  std::string task_;
  VideoFormat format_;
  glm::ivec2 size_;
  double period_;
  fs::path file_;
  fs::path draft_;
  ScratchFile palette_;
  Ffmpeg ffmpeg_;
  std::shared_future<void> sending_;  ///< It keeps a failure, so that every later call throws that too.
  std::optional<Image> first_;        ///< For a video that would otherwise be empty.
  long frames_ = 0;
  bool finished_ = false;
};

VideoWriter::VideoWriter(const fs::path& file, glm::ivec2 size, double time_step) {
  check_image_size(size);
  encoder_ = std::make_unique<Encoder>(file, video_format_of(file), size, time_step);
}

VideoWriter::~VideoWriter() {
  try {
    encoder_->finish(true);
  } catch (const std::exception&) {  // Whoever wants to know calls finish().
  }
}

bool VideoWriter::wants(double seconds) const { return encoder_->wants(seconds); }

void VideoWriter::add(const Image& image, double seconds) { encoder_->add(image, seconds); }

void VideoWriter::finish(bool cut_short) { encoder_->finish(cut_short); }

double VideoWriter::duration() const { return encoder_->duration(); }

}  // namespace pliant
