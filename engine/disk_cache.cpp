#include "engine/disk_cache.hpp"

#include <fmt/core.h>

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <fstream>
#include <random>
#include <sstream>

#include "engine/output_files.hpp"

// A file is a line with the key and each part's size and hash, and then the parts.
namespace pliant {
namespace {

namespace fs = std::filesystem;

constexpr const char* extension = ".cache";

std::string header_of(const std::string& key, const DiskCache::Parts& parts) {
  std::string header = key;
  for (const auto part : parts)
    header += fmt::format(" {} {:x}", part.size(), std::hash<std::string_view>()(raw_bytes(part)));
  return header;
}

}  // namespace

std::string DiskCache::key(const Parts& inputs) {
  boost::uuids::uuid name{};
  for (const auto input : inputs) name = boost::uuids::name_generator_sha1(name)(input.data(), input.size());
  return to_string(name);
}

fs::path DiskCache::file(const std::string& key) const { return directory_ / (key + extension); }

DiskCache::Parts DiskCache::read(const std::string& key, std::string& contents) const {
  std::error_code ignored;
  if (directory_.empty() || !is_regular_file(file(key), ignored)) return {};
  std::ifstream stream(file(key), std::ios::binary);
  std::string header;
  std::getline(stream, header);
  contents = (std::ostringstream() << stream.rdbuf()).str();

  Parts parts;
  std::span<const std::byte> rest = std::as_bytes(std::span(contents));
  std::istringstream words(header);
  std::string word;
  for (std::size_t size = 0; words >> word >> size && size <= rest.size(); rest = rest.subspan(size))
    parts.push_back(rest.first(size));
  if (!rest.empty() || header != header_of(key, parts)) return {};
  last_write_time(file(key), fs::file_time_type::clock::now(), ignored);
  return parts;
}

void DiskCache::write(const std::string& key, const Parts& parts) const {
  std::uintmax_t size = 0;
  for (const auto part : parts) size += part.size();
  if (directory_.empty() || size > most_bytes_) return;
  std::error_code ignored;
  create_directories(directory_, ignored);
  // Another process may be writing the same. What a killed one leaves is trimmed like any other file.
  const fs::path partial = file(fmt::format("{}.partial-{:x}", key, std::random_device()()));
  std::ofstream stream(partial, std::ios::binary);
  stream << header_of(key, parts) << '\n';
  for (const auto part : parts) stream << raw_bytes(part);
  stream.close();
  if (stream) fs::rename(partial, file(key), ignored);
  fs::remove(partial, ignored);
  trim_folder(directory_, extension, most_bytes_);
}

}  // namespace pliant
