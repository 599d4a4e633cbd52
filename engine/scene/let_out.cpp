// Cloth that is in the way moves to its own outer side, and not to the nearest way out. So the top of a
// sleeve rises over the arm, even from under the arm's middle.
#include "engine/scene/let_out.hpp"

#include <Eigen/SparseCholesky>
#include <cmath>

#include "engine/cage/surface_tree.hpp"
#include "engine/geometry/overlap_error.hpp"
#include "engine/geometry/surface_patches.hpp"
#include "engine/geometry/triangle_pair.hpp"
#include "engine/mesh/edges.hpp"
#include "engine/mesh/measure.hpp"

namespace pliant {
namespace {

// Fractions of the garment's diagonal.
constexpr double fitting_room = 0.004;
constexpr double fitting_stride = 0.002;
constexpr double fitting_spread = 0.05;

constexpr int most_fitting_strides = 150;

using Field = Eigen::Matrix<double, Eigen::Dynamic, 3>;

/// Spreads a field over about `spread` metres of a surface, by one implicit step of diffusion.
class Diffusion {
 public:
  Diffusion(const BodyMesh& mesh, double spread) {
    const auto count = static_cast<int>(mesh.positions.size());
    const double weight = std::pow(spread / mean_surface_edge(mesh), 2) / 2;
    std::vector<Eigen::Triplet<double>> entries;
    for (int vertex = 0; vertex < count; ++vertex) entries.emplace_back(vertex, vertex, 1);
    for_each_edge(mesh.triangles, [&](std::span<const HalfEdge> sides) {
      const auto [a, b] = sides[0].ends();
      entries.insert(entries.end(), {{a, a, weight}, {b, b, weight}, {b, a, -weight}});
    });
    Eigen::SparseMatrix<double> lower(count, count);
    lower.setFromTriplets(entries.begin(), entries.end());
    factors_.compute(lower);
  }

  [[nodiscard]] Field operator()(const Field& field) const { return factors_.solve(field); }

 private:
  Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factors_;
};

class Wearer {
 public:
  explicit Wearer(const BodyMesh& mesh)
      : surface_(mesh.positions, mesh.triangles), boxes_(mesh.positions, mesh.triangles) {}

  [[nodiscard]] bool holds(const glm::dvec3& point) const { return std::abs(surface_.winding(point)) > 0.5; }

  /// A unit vector, or zero on the surface.
  [[nodiscard]] glm::dvec3 outwards(const glm::dvec3& point) const {
    const glm::dvec3 away = point - surface_.nearest(point).point;
    return away == glm::dvec3(0) ? away : glm::normalize(holds(point) ? -away : away);
  }

  /// Whether the triangle is within `reach` of the surface, or inside it.
  [[nodiscard]] bool obstructs(const TriangleCorners& corners, double reach) {
    Bounds region;
    for (const glm::dvec3& corner : corners) region.include(corner);
    bool met = false;
    boxes_.for_each_in({region.min - reach, region.max + reach}, [&](glm::ivec3 triangle) {
      met = met || meeting_place(corners, corners_of(boxes_.positions(), triangle), reach);
    });
    return met || holds(corners[0]);
  }

 private:
  SurfaceTree surface_;
  TriangleTree boxes_;
};

glm::dvec3 centre_of(const TriangleCorners& corners) { return (corners[0] + corners[1] + corners[2]) / 3.0; }

/// By vertex: 1 if most of its piece faces away from the wearer, or else -1.
std::vector<double> outer_sides(const BodyMesh& garment, const Wearer& wearer) {
  const std::vector<int> pieces = surface_patches(garment, [](int) { return true; });
  std::vector<double> votes(pieces.size());
  for (const glm::ivec3& triangle : garment.triangles) {
    votes[pieces[triangle.x]] +=
        glm::dot(area_normal(garment.positions, triangle),
                 wearer.outwards(centre_of(corners_of(garment.positions, triangle))));
  }
  std::vector<double> sides;
  for (const int piece : pieces) sides.push_back(votes[piece] < 0 ? -1 : 1);
  return sides;
}

}  // namespace

std::vector<glm::dvec3> let_out(const BodyMesh& garment, const BodyMesh& wearer_mesh) {
  std::vector<glm::dvec3> positions = garment.positions;
  const double size = bounds_of(positions).diagonal();
  Wearer wearer(wearer_mesh);
  const std::vector<double> sides = outer_sides(garment, wearer);
  const Diffusion diffuse(garment, fitting_spread * size);

  for (int stride = 0; stride < most_fitting_strides; ++stride) {
    Field pushes = Field::Zero(std::ssize(positions), 3);
    for (const glm::ivec3& triangle : garment.triangles) {
      const TriangleCorners corners = corners_of(positions, triangle);
      if (!wearer.obstructs(corners, fitting_room * size)) continue;
      glm::dvec3 push = sides[triangle.x] * glm::normalize(area_normal(positions, triangle));
      // That alone would never widen a flat collar.
      const glm::dvec3 way_out = wearer.outwards(centre_of(corners));
      if (glm::dot(push, way_out) > -0.3) push += way_out;
      for (int corner = 0; corner < 3; ++corner)
        pushes.row(triangle[corner]) += Eigen::RowVector3d(push.x, push.y, push.z);
    }
    if (pushes.isZero(0)) return positions;
    for (auto push : pushes.rowwise()) push.normalize();  // Or borders would lag.
    Field moves = diffuse(pushes);
    moves *= fitting_stride * size / moves.rowwise().norm().maxCoeff();
    for (int vertex = 0; vertex < std::ssize(positions); ++vertex)
      positions[vertex] += glm::dvec3(moves(vertex, 0), moves(vertex, 1), moves(vertex, 2));
  }
  // A crease of the wearer may have less room than that, which will do.
  for (const glm::ivec3& triangle : garment.triangles) {
    if (!wearer.obstructs(corners_of(positions, triangle), fitting_room * size / 16)) continue;
    throw InputError(
        fmt::format("it cannot be let out round its wearer near {}; change its position or scale so "
                    "that it lies roughly in place",
                    place_text(garment.positions[triangle.x])));
  }
  return positions;
}

}  // namespace pliant
