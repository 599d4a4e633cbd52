#include "app/cli/progress_bar.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <iostream>
#include <string>

namespace pliant {
namespace {

constexpr int bar_width = 30;
constexpr std::chrono::milliseconds redraw_interval{100};
constexpr const char* erase_line = "\r\033[K";

}  // namespace

ProgressBar::ProgressBar(int frames) : frames_(frames), on_terminal_(isatty(STDERR_FILENO) == 1) {}

void ProgressBar::show(int done) {
  const Clock::time_point now = Clock::now();
  if (!on_terminal_ || now < next_draw_) return;
  next_draw_ = now + redraw_interval;

  const double seconds_each = std::chrono::duration<double>(now - start_).count() / done;
  const long seconds_left = std::lround(seconds_each * (frames_ - done));
  const std::string filled(static_cast<std::size_t>(done) * bar_width / frames_, '#');
  // Unlike fmt::print, this outlives the terminal.
  std::cerr << fmt::format("{}[{:.<{}}] {}/{}  {:.1f} ms a frame  {}:{:02} left", erase_line, filled,
                           bar_width, done, frames_, 1e3 * seconds_each, seconds_left / 60,
                           seconds_left % 60);
}

void ProgressBar::erase() const {
  if (on_terminal_) std::fputs(erase_line, stderr);
}

}  // namespace pliant
