#include "engine/mesh/fill/tetgen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <fstream>
#include <iterator>
#include <limits>
#include <system_error>

#include "engine/error.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/mesh/fill/limited_process.hpp"
#include "engine/mesh/fill/temporary_directory.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds most_time(120);
constexpr std::size_t most_memory = std::size_t{8} << 30;

/// One run of TetGen, in a temporary directory that lasts as long as this does.
class Job {
 public:
  explicit Job(const BodyMesh& surface)
      : surface_(surface), unit_(std::exp2(std::ilogb(bounds_of(surface.positions).diagonal()))) {}

  /// TetGen sees lengths in this unit. It is a power of two, so scaling by it rounds nothing.
  [[nodiscard]] double unit() const { return unit_; }

  /// Every run reads a surface (p), numbers from 0 (z), and keeps each vertex (J).
  [[nodiscard]] bool run(const std::string& switches, const TetgenRequest& request) const {
    write_input(request.cavities);
    const ProcessOutcome outcome = run_limited("tetgen", {"-pzJQ" + switches, "body.smesh"},
                                               directory_.path(), {most_time, most_memory, request.stop});
    if (outcome == ProcessOutcome::not_installed) {
      throw InputError(
          "filling it takes the tetgen program, which is not on the PATH; install the package tetgen");
    }
    if (outcome == ProcessOutcome::timed_out) {
      throw InputError(fmt::format(
          "TetGen did not fill it in {} s; ask for fewer tets, or simplify the surface", most_time.count()));
    }
    return outcome == ProcessOutcome::succeeded;
  }

  /// An output file is a header that starts with a count, then numbered rows. A short file gives no rows.
  template <typename Number, int Columns>
  [[nodiscard]] std::vector<std::array<Number, Columns>> read_rows(const std::string& extension) const {
    std::ifstream file(directory_.path() / ("body.1." + extension));
    std::size_t count = 0;
    file >> count;
    std::vector<std::array<Number, Columns>> rows(count);
    for (auto& row : rows) {
      int number = 0;
      file.ignore(std::numeric_limits<std::streamsize>::max(), '\n') >> number;
      for (Number& value : row) file >> value;
    }
    if (!file) rows.clear();
    return rows;
  }

 private:
  void write_input(std::span<const glm::dvec3> cavities) const {
    const fs::path path = directory_.path() / "body.smesh";
    std::ofstream file(path);
    const auto write_points = [&](std::span<const glm::dvec3> points) {
      int number = 0;
      for (const glm::dvec3& p : points)
        file << fmt::format("{} {} {} {}\n", number++, p.x / unit_, p.y / unit_, p.z / unit_);
    };
    file << fmt::format("{} 3 0 0\n", surface_.positions.size());
    write_points(surface_.positions);
    file << fmt::format("{} 0\n", surface_.triangles.size());
    for (const glm::ivec3& t : surface_.triangles) file << fmt::format("3 {} {} {}\n", t.x, t.y, t.z);
    file << fmt::format("{}\n", cavities.size());
    write_points(cavities);
    file.close();
    if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  }

  const BodyMesh& surface_;
  double unit_;
  TemporaryDirectory directory_{"tetgen"};
};

/// Regions are labelled (A), and no faces are written (F). An unsplit surface (Y) keeps its triangles (M).
std::string switches_for(const TetgenRequest& request, double unit) {
  std::string switches = request.split_surface ? "AF" : "AFYM";
  // A least dihedral angle pays only where the surface may give way: on a fixed one it adds half as many tets
  // again.
  if (request.refine) switches += request.split_surface ? "q2/12" : "q2";
  if (request.largest_volume)
    switches += fmt::format("a{:.6e}", *request.largest_volume / (unit * unit * unit));
  if (request.most_points) switches += fmt::format("S{}", *request.most_points);
  return switches;
}

}  // namespace

std::optional<TetgenResult> run_tetgen(const BodyMesh& surface, const TetgenRequest& request) {
  const Job job(surface);
  if (!job.run(switches_for(request, job.unit()), request)) return std::nullopt;

  TetgenResult result;
  TetMesh& mesh = result.mesh;
  for (const auto& [x, y, z] : job.read_rows<double, 3>("node"))
    mesh.positions.push_back(glm::dvec3(x, y, z) * job.unit());
  if (std::ranges::mismatch(surface.positions, mesh.positions).in1 != surface.positions.end())
    return std::nullopt;
  for (const auto& [a, b, c, d, region] : job.read_rows<int, 5>("ele")) {
    if (std::min({a, b, c, d}) < 0 || std::max({a, b, c, d}) >= std::ssize(mesh.positions))
      return std::nullopt;
    add_tet(mesh, {a, b, c, d});
    result.regions.push_back(region);
  }
  if (mesh.tets.empty()) return std::nullopt;
  return result;
}

}  // namespace pliant
