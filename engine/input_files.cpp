#include "engine/input_files.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <vector>

#include "engine/error.hpp"

namespace pliant {
namespace {

[[noreturn]] void refuse_unreadable(const std::filesystem::path& path) {
  if (errno == ENOENT)
    throw InputError(fmt::format("{}: there is no such file; check the path", path.string()));
  throw InputError(fmt::format("{}: cannot be read ({}); check the path and its permissions", path.string(),
                               std::strerror(errno)));
}

std::ifstream open_input(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) refuse_unreadable(path);
  if (is_directory(path))
    throw InputError(fmt::format("{}: this is a directory; name a file", path.string()));
  return file;
}

}  // namespace

void check_readable(const std::filesystem::path& path) { open_input(path); }

std::string read_whole(const std::filesystem::path& path) {
  std::ifstream file = open_input(path);
  std::string bytes;
  if (is_regular_file(path))
    bytes.reserve(file_size(path));  // Growing would take up to three times the memory.
  for (std::vector<char> block(1 << 16); file; bytes.append(block.data(), file.gcount()))
    file.read(block.data(), std::ssize(block));
  if (file.bad()) refuse_unreadable(path);
  return bytes;
}

}  // namespace pliant
