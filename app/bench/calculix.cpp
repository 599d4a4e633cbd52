#include "app/bench/calculix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <glm/geometric.hpp>
#include <iterator>
#include <stdexcept>
#include <string>

#include "app/bench/benchmark.hpp"
#include "engine/import/words.hpp"
#include "engine/mesh/fill/limited_process.hpp"
#include "engine/mesh/fill/temporary_directory.hpp"

namespace pliant {
namespace {

const ProcessLimits calculix_limits{std::chrono::minutes(30), std::size_t{16} << 30};

/// The fraction of the load that is tried first; CalculiX adapts it from there. Of values from 0.1 to 1, this
/// is the fastest on a cantilever of 20,480 tets: 20 Newton iterations, against 27 at 0.1 and 28 at 0.5,
/// while 1 fails. The default direct solver stays, as the iterative Cholesky one is many times slower.
constexpr double first_increment = 0.2;

void check_supported(const Model& model) {
  const auto moves = [](const Handle& handle) { return !handle.description.keys.empty(); };
  if (model.bodies.size() != 1 || model.bodies[0].mesh.tets.empty() ||
      std::ranges::any_of(model.handles, moves)) {
    throw std::runtime_error("CalculiX is given only a scene of one solid whose handles have no keys");
  }
}

/// CalculiX reads only the first 20 characters of a number.
std::string field(double value) { return fmt::format("{:.12e}", value); }

std::string fields(const glm::dvec3& v) {
  return fmt::format("{}, {}, {}", field(v.x), field(v.y), field(v.z));
}

void write_mesh(std::ostream& deck, const BodyMesh& mesh) {
  deck << "*NODE, NSET=NALL\n";
  int number = 0;
  for (const glm::dvec3& point : mesh.positions) deck << fmt::format("{}, {}\n", ++number, fields(point));
  deck << "*ELEMENT, TYPE=C3D4, ELSET=EALL\n";
  number = 0;
  for (const glm::ivec4& t : mesh.tets) {
    deck << fmt::format("{}, {}, {}, {}, {}\n", ++number, t.x + 1, t.y + 1, t.z + 1, t.w + 1);
  }
}

/// The energy is C10·(Ī − 3) + (J − 1)²/D1, which has the material's moduli at rest.
void write_material(std::ostream& deck, const MaterialDescription& material) {
  const double shear = material.young / (2 * (1 + material.poisson));
  const double bulk = material.young / (3 * (1 - 2 * material.poisson));
  deck << "*MATERIAL, NAME=SOLID\n"
       << fmt::format("*HYPERELASTIC, NEO HOOKE\n{}, {}\n", field(shear / 2), field(2 / bulk))
       << fmt::format("*DENSITY\n{}\n", field(material.density))
       << "*SOLID SECTION, ELSET=EALL, MATERIAL=SOLID\n";
}

void write_step(std::ostream& deck, const Model& model) {
  deck << fmt::format("*STEP, NLGEOM, INC=1000\n*STATIC\n{}, 1\n*BOUNDARY\n", field(first_increment));
  for (const Handle& handle : model.handles) {
    for (const int vertex : handle.vertices) {
      for (int axis = 0; axis < 3; ++axis) {
        if (handle.description.axes[axis]) deck << fmt::format("{0}, {1}, {1}\n", vertex + 1, axis + 1);
      }
    }
  }
  if (const glm::dvec3 gravity = model.description.settings.gravity; gravity != glm::dvec3(0)) {
    deck << fmt::format("*DLOAD\nEALL, GRAV, {}, {}\n", field(glm::length(gravity)),
                        fields(glm::normalize(gravity)));
  }
  // With a frequency that no increment reaches, only the end of the step is printed.
  deck << "*NODE PRINT, NSET=NALL, FREQUENCY=9999\nU\n*END STEP\n";
}

void write_deck(const std::filesystem::path& path, const Model& model) {
  std::ofstream deck(path);
  write_mesh(deck, model.bodies[0].mesh);
  write_material(deck, model.description.bodies[0].material);
  write_step(deck, model);
  deck.close();
  if (!deck) throw std::runtime_error("cannot write " + path.string());
}

/// The file has a title that ends with the fraction of the load, then a row for each node: its number and its
/// displacement.
std::vector<glm::dvec3> displaced(std::vector<glm::dvec3> positions, const std::filesystem::path& path) {
  std::ifstream file(path);
  std::string title;
  std::getline(file >> std::ws, title);
  bool complete = parse_number<double>(title.substr(title.rfind(' ') + 1)) == 1.0;
  for (int vertex = 0; complete && vertex < std::ssize(positions); ++vertex) {
    int number = 0;
    glm::dvec3 displacement(0);
    file >> number >> displacement.x >> displacement.y >> displacement.z;
    complete = file && number == vertex + 1;
    positions[vertex] += displacement;
  }
  if (!complete) throw std::runtime_error("CalculiX gave no displacements for the whole load");
  return positions;
}

}  // namespace

std::optional<CalculixResult> solve_with_calculix(const Model& model) {
  check_supported(model);
  const TemporaryDirectory directory("calculix");
  write_deck(directory.path() / "job.inp", model);

  // NUMBER_OF_CPUS caps each of CalculiX's own settings for threads. The others are for its BLAS.
  const Environment one_thread = {
      {"NUMBER_OF_CPUS", "1"}, {"OMP_NUM_THREADS", "1"}, {"OPENBLAS_NUM_THREADS", "1"}};
  ProcessOutcome outcome{};
  const double ms = milliseconds_of([&] {
    outcome = run_limited("ccx", {"-i", "job"}, directory.path(), calculix_limits, one_thread);
  });
  if (outcome == ProcessOutcome::not_installed) return std::nullopt;
  if (outcome == ProcessOutcome::timed_out) {
    throw std::runtime_error(fmt::format("CalculiX did not finish in {} s", calculix_limits.time.count()));
  }
  if (outcome == ProcessOutcome::failed) {
    throw std::runtime_error("CalculiX failed; check that the handles hold the body against its weight");
  }
  return CalculixResult{displaced(model.bodies[0].mesh.positions, directory.path() / "job.dat"), ms};
}

}  // namespace pliant
