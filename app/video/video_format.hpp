#pragma once

#include <filesystem>
#include <glm/vec2.hpp>

#include "app/video/ffmpeg.hpp"

namespace pliant {

enum class VideoFormat { mp4, webm, gif };

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);

/// By the extension. Throws InputError.
VideoFormat video_format_of(const std::filesystem::path& file);

/// Seconds from one video frame to the next: a whole number of steps, or a whole fraction of one. A GIF's is
/// then rounded to the hundredths that it can hold.
double frame_period(VideoFormat format, double time_step);

/// What grows while a video is filmed.
struct Draft {
  std::filesystem::path video;  ///< An MP4 in fragments of half a second, which plays wherever it is cut off.
  std::filesystem::path palette;  ///< A GIF's. In one pass, ffmpeg would hold every frame until the last.
};

/// Encodes Images from standard input.
Arguments drafting_arguments(VideoFormat format, glm::ivec2 size, double period, const Draft& draft);

/// Only a GIF is encoded again.
Arguments finishing_arguments(VideoFormat format, const Draft& draft, const std::filesystem::path& output);

}  // namespace pliant
