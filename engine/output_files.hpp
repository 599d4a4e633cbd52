#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <ostream>
#include <span>
#include <string_view>
#include <vector>

namespace pliant {

// These two let a run fail before it starts rather than after it ends. They create missing directories, and
// throw an InputError that names `option` if the path cannot be written.
void prepare_directory(const std::filesystem::path& directory, std::string_view option);
void prepare_file(const std::filesystem::path& file, std::string_view option);

/// As prepare_file(), but refuses to replace anything whose name does not end in .json: it may be the user's
/// work.
void prepare_json_file(const std::filesystem::path& file, std::string_view option);

/// Whether it is, or links to, a plain file that is not empty.
bool holds_data(const std::filesystem::path& file);

/// Whether it is a plain file or nothing, and not a link, pipe or device.
bool is_replaceable(const std::filesystem::path& file);

/// A plain file appears whole or not at all; a link, pipe or device is written through, never replaced.
/// Throws std::system_error, and whatever `write` does.
void write_whole(const std::filesystem::path& file, const std::function<void(std::ostream&)>& write);
void write_whole(const std::filesystem::path& file, std::string_view text);

/// The plain file that a link leads to, which can then be replaced whole while the link survives. Else
/// `file`.
inline std::filesystem::path behind_links(const std::filesystem::path& file) {
  return is_regular_file(file) ? canonical(file) : file;
}

/// `stem` and `extension` or, where that file exists or is being written, with the least number between them
/// that is free.
std::filesystem::path unused_name(const std::filesystem::path& stem, std::string_view extension);

/// The values' bytes as they are in memory, which is little-endian on every machine that Pliant runs on.
template <class T, std::size_t extent>
std::string_view raw_bytes(std::span<T, extent> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <class T>
std::vector<T> from_bytes(std::string_view bytes) {
  std::vector<T> values(bytes.size() / sizeof(T));
  std::copy_n(bytes.data(), values.size() * sizeof(T), reinterpret_cast<char*>(values.data()));
  return values;
}

}  // namespace pliant
