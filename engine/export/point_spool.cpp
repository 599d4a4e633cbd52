#include "engine/export/point_spool.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "engine/error.hpp"
#include "engine/output_files.hpp"

namespace pliant {

PointSpool::PointSpool(std::filesystem::path file, std::size_t points, long frames)
    : file_(std::move(file)), points_(points), frames_(frames) {
  const std::uintmax_t kept = frames * points * sizeof(glm::vec3);
  if (kept == 0) {
    write_whole(file_, "");
  } else if (!exists(file_) || file_size(file_) < kept) {
    throw InputError(
        fmt::format("{} lacks the frames before the checkpoint; go on with the same --out and --format as "
                    "before, or remove the "
                    "checkpoint to start again",
                    file_.string()));
  }
  resize_file(file_, kept);
}

void PointSpool::append(std::span<const glm::dvec3> points) {
  const std::vector<glm::vec3> rounded(points.begin(), points.end());
  std::ofstream stream(file_, std::ios::binary | std::ios::app);
  stream << raw_bytes(std::span(rounded));
  stream.close();
  if (!stream) throw std::system_error(errno, std::generic_category(), "cannot write " + file_.string());
  ++frames_;
}

void PointSpool::for_each_frame(const std::function<void(long frame, Points)>& visit) const {
  std::ifstream stream(file_, std::ios::binary);
  std::vector<glm::vec3> points(points_);
  for (long frame = 0; frame < frames_; ++frame) {
    if (!stream.read(reinterpret_cast<char*>(points.data()), std::ssize(raw_bytes(std::span(points)))))
      throw std::system_error(make_error_code(std::errc::io_error), "cannot read " + file_.string());
    visit(frame, points);
  }
}

void PointSpool::remove() const { std::filesystem::remove(file_); }

}  // namespace pliant
