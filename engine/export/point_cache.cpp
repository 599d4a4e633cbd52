#include "engine/export/point_cache.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdint>
#include <fstream>
#include <system_error>
#include <utility>

#include "engine/error.hpp"
#include "engine/output_files.hpp"

namespace pliant {
namespace {

struct Header {
  char signature[12] = "POINTCACHE2";
  std::int32_t version = 1;
  std::int32_t points;
  float first_frame;
  float frames_per_sample = 1;
  std::int32_t samples;
};

std::size_t cache_bytes(std::size_t points, long frames) {
  return sizeof(Header) + frames * points * sizeof(glm::vec3);
}

}  // namespace

PointCache::PointCache(std::filesystem::path file, std::size_t points, long first_frame, long frames)
    : file_(std::move(file)), points_(points), first_frame_(first_frame), frames_(frames) {
  if (frames == 0) {
    write_whole(file_, header());
    return;
  }
  check_holds(file_, points, frames);
  write_at(0, header());
  resize_file(file_, size());
}

void PointCache::check_holds(const std::filesystem::path& file, std::size_t points, long frames) {
  if (exists(file) && file_size(file) >= cache_bytes(points, frames)) return;
  throw InputError(
      fmt::format("{} lacks the frames before the checkpoint; go on with the same --out and --format as "
                  "before, or remove the checkpoint to start again",
                  file.string()));
}

/// The header counts a frame only once all of it is there.
void PointCache::append(std::span<const glm::dvec3> points) {
  const std::vector<glm::vec3> rounded(points.begin(), points.end());
  write_at(size(), raw_bytes(std::span(rounded)));
  ++frames_;
  write_at(0, header());
}

void PointCache::for_each_frame(const std::function<void(long frame, Points)>& visit) const {
  std::ifstream stream(file_, std::ios::binary);
  stream.ignore(sizeof(Header));
  std::vector<glm::vec3> points(points_);
  for (long frame = first_frame_; frame < end_frame(); ++frame) {
    if (!stream.read(reinterpret_cast<char*>(points.data()), std::ssize(raw_bytes(std::span(points)))))
      throw std::system_error(make_error_code(std::errc::io_error), "cannot read " + file_.string());
    visit(frame, points);
  }
}

void PointCache::save_as(const std::filesystem::path& file, bool keep) const {
  if (!keep && is_replaceable(file)) {
    resize_file(file_, size());
    return rename(file_, file);
  }
  write_whole(file, [&](std::ostream& stream) {
    stream << header();
    for_each_frame([&](long /*frame*/, Points points) { stream << raw_bytes(points); });
  });
}

std::string PointCache::header() const {
  const Header header{.points = static_cast<std::int32_t>(points_),
                      .first_frame = static_cast<float>(first_frame_),
                      .samples = static_cast<std::int32_t>(frames_)};
  return std::string(raw_bytes(std::span(&header, 1)));
}

void PointCache::write_at(std::streamoff offset, std::string_view bytes) const {
  std::fstream stream(file_, std::ios::binary | std::ios::in | std::ios::out);
  stream.seekp(offset) << bytes;
  stream.close();
  if (!stream) throw std::system_error(errno, std::generic_category(), "cannot write " + file_.string());
}

std::streamoff PointCache::size() const { return static_cast<std::streamoff>(cache_bytes(points_, frames_)); }

}  // namespace pliant
