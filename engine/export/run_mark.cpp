#include "engine/export/run_mark.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "engine/output_files.hpp"

namespace pliant {

std::optional<RunMark> read_run_mark(const std::filesystem::path& file) {
  std::ifstream stream(file);
  RunMark mark;
  std::string state;
  if (!(stream >> mark.scene >> state)) return std::nullopt;
  mark.finished = state == "finished";
  for (std::string name; stream >> name;) {
    const auto* const known = std::ranges::find(format_names, name);
    if (known != format_names.end()) mark.formats.insert(static_cast<Format>(known - format_names.begin()));
  }
  return mark;
}

void write_run_mark(const std::filesystem::path& file, const RunMark& mark) {
  std::string text = fmt::format("{} {}", mark.scene, mark.finished ? "finished" : "unfinished");
  for (const Format format : mark.formats)
    text += fmt::format(" {}", format_names.at(static_cast<std::size_t>(format)));
  write_whole(file, text + '\n');
}

}  // namespace pliant
