#pragma once

#include <sys/types.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace pliant {

using Arguments = std::vector<std::string>;

/// A run of the ffmpeg program. It has a session of its own, so a terminal's Ctrl-C does not reach it: it
/// ends when its input does.
class Ffmpeg {
 public:
  /// Failures throw std::runtime_error with a message that begins with `task`.
  Ffmpeg(std::string task, const Arguments& arguments);
  /// Kills it, unless it has finished.
  ~Ffmpeg();
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;

  /// To its standard input.
  void write(std::span<const std::uint8_t> bytes);
  /// Ends its input, and waits for it.
  void finish();

 private:
  struct Descriptor {
    int number = -1;

    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();
  };

  /// Waits for its end. Returns why it failed, or nothing.
  std::string wait();
  [[noreturn]] void fail(const std::string& cause) const;

  std::string task_;
  Descriptor input_;  ///< A socket: unlike a pipe, it can be written without the risk of SIGPIPE.
  Descriptor log_;    ///< A file in memory, which neither blocks nor needs room on the disk.
  pid_t process_ = 0;
};

}  // namespace pliant
