#include "app/video/video_format.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>
#include <sstream>
#include <utility>

#include "engine/error.hpp"

namespace pliant {
namespace {

constexpr double highest_rate = 60;
constexpr double highest_gif_rate = 50;  // Browsers slow down anything faster.
constexpr double lowest_rate = 20;       // Some players stall on less.

/// Players guess the matrix of untagged video from its size.
constexpr std::string_view to_bt709 =
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";

/// A rate within a thousandth of a limit counts as on it, as a time step of 0.01666 means 1/60.
double rounded_up(double ratio) { return std::ceil(0.999 * ratio); }

/// Splits `options` at spaces. A file's name stays whole, and is never taken for an option or a protocol.
void add(Arguments& arguments, const std::string& options, const std::filesystem::path& file) {
  std::istringstream words(options);
  for (std::string word; words >> word;) arguments.push_back(word);
  arguments.push_back("file:" + file.string());
}

std::string codec_options(VideoFormat format, glm::ivec2 size) {
  switch (format) {
    case VideoFormat::mp4:  // H.264 with the halved colour resolution that players expect has even sides.
      return fmt::format("-vf crop={}:{}:0:0,{} -c:v libx264 -preset veryfast -crf 17", size.x / 2 * 2,
                         size.y / 2 * 2, to_bt709);
    case VideoFormat::webm:
      return fmt::format("-vf {} -c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -crf 22 -b:v 0",
                         to_bt709);
    case VideoFormat::gif:
      return "-c:v libx264rgb -preset ultrafast -qp 0";
  }
  std::unreachable();
}

}  // namespace

std::string extension_of(const std::filesystem::path& file) {
  return boost::to_lower_copy(file.extension().string());
}

VideoFormat video_format_of(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  if (extension == ".mp4") return VideoFormat::mp4;
  if (extension == ".webm") return VideoFormat::webm;
  if (extension == ".gif") return VideoFormat::gif;
  throw InputError(fmt::format("{}: a video's name must end in .mp4, .webm or .gif", file.string()));
}

double frame_period(VideoFormat format, double time_step) {
  const bool is_gif = format == VideoFormat::gif;
  const double steps_in_frame = rounded_up(1 / (time_step * (is_gif ? highest_gif_rate : highest_rate)));
  const double period = time_step * steps_in_frame / rounded_up(time_step * lowest_rate);
  return is_gif ? std::round(100 * period) / 100 : std::max(period, 1 / highest_rate);
}

/// A kill leaves half a picture in the pipe, which ffmpeg must drop rather than fail on.
Arguments drafting_arguments(VideoFormat format, glm::ivec2 size, double period, const Draft& draft) {
  Arguments arguments;
  add(arguments,
      fmt::format("-fflags +discardcorrupt -f rawvideo -pixel_format rgb0 -video_size {}x{} -framerate "
                  "{:.4f} -i pipe:0 {} "
                  "-frag_duration 500000 -movflags +delay_moov -flush_packets 1 -f mp4",
                  size.x, size.y, 1 / period, codec_options(format, size)),
      draft.video);
  if (format == VideoFormat::gif) add(arguments, "-vf palettegen -c:v png -f image2pipe", draft.palette);
  return arguments;
}

Arguments finishing_arguments(VideoFormat format, const Draft& draft, const std::filesystem::path& output) {
  Arguments arguments;
  add(arguments, "-f mp4 -i", draft.video);
  switch (format) {
    case VideoFormat::mp4:
      add(arguments, "-c copy -movflags +faststart -f mp4", output);
      break;
    case VideoFormat::webm:
      add(arguments, "-c copy -f webm", output);
      break;
    case VideoFormat::gif:
      add(arguments, "-f png_pipe -i", draft.palette);
      // An ordered dither stays put from frame to frame, so what does not move costs nothing.
      add(arguments, "-lavfi paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle -f gif", output);
      break;
  }
  return arguments;
}

}  // namespace pliant
