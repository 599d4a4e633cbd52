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

/// Encodes Images from standard input. For a GIF, `output` is a lossless draft with a palette beside it.
Arguments encoding_arguments(VideoFormat format, glm::ivec2 size, double period,
                             const std::filesystem::path& output, const std::filesystem::path& palette);

/// Turns those two into the GIF. In one pass, ffmpeg would hold every frame in memory until the last.
Arguments gif_arguments(const std::filesystem::path& draft, const std::filesystem::path& palette,
                        const std::filesystem::path& output);

}  // namespace pliant
