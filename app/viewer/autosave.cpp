#include "app/viewer/autosave.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <cstdio>

#include "engine/output_files.hpp"
#include "engine/play/replay_file.hpp"
#include "engine/user_folders.hpp"

namespace pliant {

std::filesystem::path autosave(const Timeline& timeline) noexcept try {
  constexpr std::uintmax_t most_bytes = 100'000'000;
  if (state_folder().empty()) return {};
  const std::filesystem::path folder = state_folder() / "autosaves";
  const std::string name =
      fmt::format("{:%F_%H-%M-%S}_{:.60}", fmt::localtime(std::time(nullptr)), timeline.replay().scene.name);
  std::filesystem::path file = unused_name(folder / name, ".replay");
  create_directories(folder);
  trim_folder(folder, ".replay", most_bytes);
  write_whole(file, replay_text(timeline.signed_replay(), folder));
  fmt::print(stderr, "what you did is kept in {}\n", file.string());
  return file;
} catch (const std::exception& error) {
  std::fprintf(stderr, "warning: what you did could not be kept: %s\n", error.what());
  return {};
}

}  // namespace pliant
