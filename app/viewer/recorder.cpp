#include "app/viewer/recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <utility>

#include "app/viewer/finished.hpp"

#include "engine/output_files.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

/// The videos' are in the order of their formats.
constexpr std::array extensions{".mp4", ".webm", ".gif", ".png"};

}  // namespace

void Recorder::toggle() {
  if (video_) return stop();
  wants_video_ = !finishing();
}

void Recorder::capture(glm::ivec2 window_size, const Photograph& photograph) {
  const bool wants_snapshot = std::exchange(wants_snapshot_, false);
  const bool wants_video = std::exchange(wants_video_, false);
  if (!player_.frame().scene) return;
  try {
    if (wants_video) start(size(window_size));
    if (video_ && video_->wants(seconds_)) video_->add(photograph(size_, options.panels), seconds_);
  } catch (const std::exception& failure) {
    messages_ = {.error = failure.what(), .news = ""};
    if (video_) stop();  // collect() then says where its frames are.
  }
  if (!wants_snapshot) return;
  try {
    const fs::path file = unused_file(extensions.back());
    write_png(file, photograph(size(window_size), options.panels));
    messages_ = {.error = "", .news = "Saved " + file.string()};
  } catch (const std::exception& failure) {
    messages_ = {.error = failure.what(), .news = ""};
  }
}

void Recorder::collect() {
  if (!finishing() || !finished(finishing_)) return;
  try {
    finishing_.get();
    messages_.news = "Saved " + file_.string();
  } catch (const std::exception& failure) {
    messages_.error = failure.what();
  }
}

void Recorder::finish() {
  if (video_) stop();
  if (!finishing()) return;
  finishing_.get();
  fmt::print("Saved {}\n", file_.string());
}

glm::ivec2 Recorder::size(glm::ivec2 window_size) const {
  // A window that is larger than any picture keeps its shape.
  const int longest = std::max({window_size.x, window_size.y, largest_image_side});
  const std::array<glm::ivec2, 5> sizes{{window_size * largest_image_side / longest,
                                         {1280, 720},
                                         {1920, 1080},
                                         {3840, 2160},
                                         options.custom_size}};
  return glm::clamp(sizes.at(static_cast<std::size_t>(options.size)), 16, largest_image_side);
}

fs::path Recorder::video_file() const {
  return video_ ? file_ : unused_file(extensions.at(static_cast<std::size_t>(options.format)));
}

void Recorder::start(glm::ivec2 size) {
  file_ = video_file();
  video_ = std::make_unique<VideoWriter>(file_, size, player_.frame().settings.time_step);
  size_ = size;
  seconds_ = 0;
  messages_ = {};
  player_.take_every_frame(true);
}

void Recorder::stop() {
  player_.take_every_frame(false);
  finishing_ = std::async(std::launch::async, [video = std::move(video_)] { video->finish(); });
}

fs::path Recorder::unused_file(const char* extension) const {
  fs::path stem = options.name;
  if (!stem.has_filename()) stem /= player_.setup().name;
  if (std::ranges::contains(extensions, stem.extension().string())) stem.replace_extension();
  return unused_name(stem, extension);
}

}  // namespace pliant
