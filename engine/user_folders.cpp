#include "engine/user_folders.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace pliant {
namespace {

namespace fs = std::filesystem;

fs::path user_folder(const char* own_variable, const char* below_home) {
  for (const auto& [variable, below] : {std::pair(own_variable, ""), {"HOME", below_home}}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && fs::path(value).is_absolute()) return fs::path(value) / below / "pliant";
  }
  return {};
}

}  // namespace

fs::path cache_folder() { return user_folder("XDG_CACHE_HOME", ".cache"); }

fs::path state_folder() { return user_folder("XDG_STATE_HOME", ".local/state"); }

void trim_folder(const fs::path& folder, const fs::path& extension, std::uintmax_t most_bytes) {
  std::error_code error;
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (fs::directory_iterator entry(folder, error); entry != fs::end(entry); entry.increment(error)) {
    if (entry->path().extension() == extension) files.emplace_back(entry->last_write_time(error), *entry);
  }
  std::ranges::sort(files, std::greater());
  std::uintmax_t total = 0;
  for (const auto& [time, path] : files) {
    const std::uintmax_t size = file_size(path, error);
    if (!error) total += size;
    if (total > most_bytes) fs::remove(path, error);
  }
}

}  // namespace pliant
