#pragma once

#include <filesystem>
#include <string_view>

namespace pliant {

// These two let a run fail before it starts rather than after it ends. They create missing directories, and
// throw an InputError that names `option` if the path cannot be written.
void prepare_directory(const std::filesystem::path& directory, std::string_view option);
void prepare_file(const std::filesystem::path& file, std::string_view option);

/// A plain file appears whole or not at all; a link, pipe or device is written through, never replaced.
/// Throws std::system_error.
void write_whole(const std::filesystem::path& file, std::string_view text);

}  // namespace pliant
