#pragma once

#include <cstdint>
#include <filesystem>

// Where Pliant keeps files of its own accord. A folder is empty if the environment names no home.
namespace pliant {

/// `$XDG_CACHE_HOME/pliant` or `~/.cache/pliant`: for what can be made again.
std::filesystem::path cache_folder();

/// `$XDG_STATE_HOME/pliant` or `~/.local/state/pliant`.
std::filesystem::path state_folder();

/// Removes the oldest files with this extension, until the rest fit. It never fails.
void trim_folder(const std::filesystem::path& folder, const std::filesystem::path& extension,
                 std::uintmax_t most_bytes);

}  // namespace pliant
