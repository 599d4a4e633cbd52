#include "engine/solver/pd_cloth/modes/cache.hpp"

#include <fmt/core.h>

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>

#include <fstream>
#include <random>

// A file holds the shapes, the eigenvalues and a checksum.
namespace pliant::modal {
namespace {

namespace fs = std::filesystem;

constexpr const char* extension = ".modes";

std::string_view text_of(const std::vector<float>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)};
}

std::string checksum(const std::string& key, const Modes& modes) {
  const std::hash<std::string_view> hash;
  return fmt::format("{} {:x} {:x}", key, hash(text_of(modes.shapes)), hash(text_of(modes.eigenvalues)));
}

}  // namespace

std::string Cache::key(const std::vector<std::span<const std::byte>>& inputs) {
  boost::uuids::uuid name{};
  for (const auto input : inputs) name = boost::uuids::name_generator_sha1(name)(input.data(), input.size());
  return to_string(name);
}

fs::path Cache::file(const std::string& key) const { return directory_ / (key + extension); }

bool Cache::load(const std::string& key, Modes& modes) const {
  std::error_code ignored;
  if (directory_.empty() || !is_regular_file(file(key), ignored)) return false;
  std::ifstream stream(file(key), std::ios::binary);
  for (std::vector<float>* values : {&modes.shapes, &modes.eigenvalues}) {
    stream.read(reinterpret_cast<char*>(values->data()), std::ssize(text_of(*values)));
  }
  std::string written;
  if (!std::getline(stream, written) || written != checksum(key, modes)) return false;
  last_write_time(file(key), fs::file_time_type::clock::now(), ignored);
  return true;
}

void Cache::store(const std::string& key, const Modes& modes) const {
  if (directory_.empty() || text_of(modes.shapes).size() > most_bytes_) return;
  std::error_code ignored;
  create_directories(directory_, ignored);
  // Another process may be writing the same. What a killed one leaves is trimmed like any other file.
  const fs::path partial = file(fmt::format("{}.partial-{:x}", key, std::random_device()()));
  std::ofstream stream(partial, std::ios::binary);
  stream << text_of(modes.shapes) << text_of(modes.eigenvalues) << checksum(key, modes);
  stream.close();
  if (stream) fs::rename(partial, file(key), ignored);
  fs::remove(partial, ignored);
  trim_folder(directory_, extension, most_bytes_);
}

}  // namespace pliant::modal
