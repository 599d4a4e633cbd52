#include "engine/output_files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <boost/algorithm/string/predicate.hpp>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "engine/error.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_access(const fs::path& path) {
  return access(path.c_str(), W_OK) == 0 ? std::error_code() : last_error();
}

std::error_code make_writable_directory(const fs::path& directory) {
  std::error_code error;
  create_directories(directory, error);
  return error ? error : write_access(directory);
}

void refuse_on_error(std::error_code error, const fs::path& path, std::string_view option) {
  if (!error) return;
  throw InputError(fmt::format("{} {}: cannot write there ({}); choose another path", option, path.string(),
                               error.message()));
}

void write_through(const fs::path& file, const std::function<void(std::ostream&)>& write,
                   const fs::path& name) {
  std::ofstream stream(file, std::ios::binary);
  if (stream) write(stream);
  stream.close();
  if (!stream) throw std::system_error(last_error(), "cannot write " + name.string());
}

}  // namespace

bool is_replaceable(const fs::path& file) {
  std::error_code ignored;
  const fs::file_status status = symlink_status(file, ignored);
  return !exists(status) || is_regular_file(status);
}

void prepare_directory(const fs::path& directory, std::string_view option) {
  refuse_on_error(make_writable_directory(directory), directory, option);
}

void prepare_file(const fs::path& file, std::string_view option) {
  std::error_code ignored;
  if (!file.has_filename() || is_directory(file, ignored)) {
    refuse_on_error(make_error_code(std::errc::is_a_directory), file, option);
  }
  if (is_replaceable(file))
    refuse_on_error(make_writable_directory(absolute(file).parent_path()), file, option);
  if (exists(symlink_status(file, ignored))) refuse_on_error(write_access(file), file, option);
}

void prepare_json_file(const fs::path& file, std::string_view option) {
  prepare_file(file, option);
  if (!holds_data(file) || boost::iequals(behind_links(file).extension().string(), ".json")) return;
  throw InputError(
      fmt::format("{} {}: that file exists, and only a .json file is replaced; choose another name", option,
                  file.string()));
}

bool holds_data(const fs::path& file) { return is_regular_file(file) && !is_empty(file); }

void write_whole(const fs::path& file, const std::function<void(std::ostream&)>& write) {
  if (!is_replaceable(file)) return write_through(file, write, file);
  const fs::path partial = file.string() + ".partial";
  std::error_code error;
  try {
    write_through(partial, write, file);
    fs::rename(partial, file, error);
    if (error) throw std::system_error(error, "cannot write " + file.string());
  } catch (...) {
    fs::remove(partial, error);
    throw;
  }
}

fs::path unused_name(const fs::path& stem, std::string_view extension) {
  const auto is_taken = [](const std::string& name) {
    std::error_code unreadable;
    return exists(fs::symlink_status(name, unreadable));
  };
  for (int number = 1;; ++number) {
    const std::string name =
        fmt::format("{}{}{}", stem.string(), number == 1 ? "" : fmt::format("-{}", number), extension);
    if (!is_taken(name) && !is_taken(name + ".partial")) return name;
  }
}

void write_whole(const fs::path& file, std::string_view text) {
  write_whole(file, [&](std::ostream& stream) { stream << text; });
}

}  // namespace pliant
