#pragma once

#include <filesystem>
#include <string>

namespace pliant {

/// Throws InputError, with the cause, unless it is a file that can be read.
void check_readable(const std::filesystem::path& path);

/// All its bytes, or an exception: InputError if it cannot be read.
std::string read_whole(const std::filesystem::path& path);

}  // namespace pliant
