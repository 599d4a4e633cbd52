#include "engine/solver/pd_cloth/modes.hpp"

#include <tbb/task_arena.h>

#include "engine/disk_cache.hpp"
#include "engine/solver/pd_cloth/modes/build_levels.hpp"
#include "engine/solver/pd_cloth/modes/lowest_pairs.hpp"
#include "engine/solver/pd_cloth/stiffness_matrix.hpp"

namespace pliant {
namespace {

/// Part of the cache's key. Raise it with any change to the bits that the eigen-solver gives.
constexpr std::array version{1, Modes::count};

/// Fewer soft vertices take a fraction of a second, and are not worth a file.
constexpr int fewest_cached = 2000;

/// All that the modes depend on.
struct Problem {
  SparseRows stiffness;
  std::vector<double> masses;
  std::vector<char> held;          ///< By vertex.
  std::vector<Range> families;     ///< Their vertices.
  std::vector<double> dampings{};  ///< By vertex. Only the levels need them.

  [[nodiscard]] std::string key() const {
    const auto bytes = [](const auto&... lists) {
      return std::vector<std::span<const std::byte>>{std::as_bytes(std::span(lists))...};
    };
    return DiskCache::key(
        bytes(version, stiffness.starts, stiffness.columns, stiffness.values, masses, held, families));
  }
};

Problem pose(const Model& model, const std::stop_token& stop) {
  const Layout layout = lay_out(model, model.positions());
  modal::check(stop);
  Problem problem{
      stiffness_matrix(model, layout), layout.masses, std::vector<char>(layout.masses.size()), {}};
  for (const Handle& handle : model.handles) {
    const Body& body = model.bodies[handle.body];
    if (!body.is_soft()) continue;
    for (const int vertex : handle.vertices) problem.held[layout.place[body.first_vertex + vertex]] = 1;
  }
  for (int vertex = 0; vertex < layout.soft_vertices(); ++vertex)
    problem.dampings.push_back(model.description.bodies[layout.body_of[vertex]].damping);
  for (const Range clusters : layout.families) problem.families.push_back(layout.vertices_of(clusters));
  return problem;
}

/// The rows and columns of `vertices`, which rise.
modal::Pencil restricted(const Problem& problem, const std::vector<int>& vertices) {
  const SparseRows& rows = problem.stiffness;
  const auto size = static_cast<int>(vertices.size());
  std::vector<int> number(vertices.back() + 1 - vertices.front(), -1);
  for (int row = 0; row < size; ++row) number[vertices[row] - vertices.front()] = row;
  modal::Pencil pencil{modal::Sparse(size, size), modal::Sparse(size, size)};
  pencil.mass.setIdentity();
  for (int row = 0; row < size; ++row) {
    const int vertex = vertices[row];
    pencil.mass.coeffRef(row, row) = problem.masses[vertex];
    pencil.stiffness.startVec(row);
    for (int entry = rows.starts[vertex]; entry < rows.starts[vertex + 1]; ++entry) {
      const int other = rows.columns[entry] - vertices.front();
      if (other < 0 || other >= std::ssize(number) || number[other] < 0) continue;
      pencil.stiffness.insertBack(row, number[other]) = rows.values[entry];
    }
  }
  pencil.stiffness.finalize();
  return pencil;
}

void solve_family(const Problem& problem, std::size_t family, const std::stop_token& stop, Modes& modes) {
  std::vector<int> vertices;
  for (int vertex = problem.families[family].begin; vertex < problem.families[family].end; ++vertex) {
    if (problem.held[vertex] == 0) vertices.push_back(vertex);
  }
  if (vertices.empty()) return;
  const auto [vectors, values] = modal::lowest_pairs(restricted(problem, vertices), Modes::count, stop);
  Eigen::Map<Eigen::MatrixXf> shapes(modes.shapes.data(), std::ssize(problem.masses), Modes::count);
  for (int row = 0; row < vectors.rows(); ++row)
    shapes.row(vertices[row]).head(values.size()) = vectors.row(row);
  Eigen::VectorXf::Map(&modes.eigenvalues[family * Modes::count], values.size()) = values.cast<float>();
}

Modes zero_modes(const Problem& problem) {
  return {std::vector<float>(Modes::count * problem.masses.size()),
          std::vector<float>(Modes::count * problem.families.size())};
}

Modes solve(const Problem& problem, const std::stop_token& stop, int threads) {
  Modes modes = zero_modes(problem);
  tbb::task_arena(threads > 0 ? threads : tbb::task_arena::automatic).execute([&] {
    tbb::parallel_for(std::size_t(0), problem.families.size(),
                      [&](std::size_t family) { solve_family(problem, family, stop, modes); });
  });
  return modes;
}

Modes load_or_solve(const Problem& problem, const std::stop_token& stop, int threads) {
  modal::check(stop);
  if (std::ssize(problem.masses) < fewest_cached) return solve(problem, stop, threads);
  const DiskCache cache;
  const std::string key = problem.key();
  if (Modes cached; cache.load(key, cached.shapes, cached.eigenvalues)) return cached;
  Modes modes = solve(problem, stop, threads);
  cache.store(key, modes.shapes, modes.eigenvalues);
  return modes;
}

}  // namespace

std::shared_ptr<const Modes> find_modes(const Model& model, const std::stop_token& stop, int threads) {
  try {
    const Problem problem = pose(model, stop);
    Modes modes = load_or_solve(problem, stop, threads);
    modes.levels = modal::build_levels(problem.stiffness, problem.dampings, problem.held, stop);
    return std::make_shared<const Modes>(std::move(modes));
  } catch (const modal::Stopped&) {
    return nullptr;
  }
}

}  // namespace pliant
