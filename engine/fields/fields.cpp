#include "engine/fields/fields.hpp"

#include <algorithm>
#include <cmath>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <numbers>

#include "engine/material/elasticity.hpp"
#include "engine/material/membrane.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/solver/cloth/facets.hpp"

namespace pliant {
namespace {

using Points = std::span<const glm::dvec3>;

Vec3<double> to_kernel(const glm::dvec3& v) { return {v.x, v.y, v.z}; }
glm::dvec3 to_glm(const Vec3<double>& v) { return {v.x, v.y, v.z}; }

glm::dmat3 frame_of(Points x, const glm::ivec4& tet) {
  return {x[tet.y] - x[tet.x], x[tet.z] - x[tet.x], x[tet.w] - x[tet.x]};
}

/// The unit normal completes it, so that cloth is a solid of unit thickness which never changes.
glm::dmat3 frame_of(Points x, const glm::ivec3& triangle) {
  const glm::dvec3 first = x[triangle.y] - x[triangle.x];
  const glm::dvec3 second = x[triangle.z] - x[triangle.x];
  const glm::dvec3 normal = glm::cross(first, second);
  return {first, second, normal == glm::dvec3(0) ? normal : glm::normalize(normal)};
}

/// Writes to `means` the average around each vertex of measure(element's index, its deformation gradient).
template <class Element, class Measure>
void average(const std::vector<Element>& elements, Points rest, Points now, std::span<float> means,
             const Measure& measure) {
  std::vector<glm::dvec2> sums(rest.size(), glm::dvec2(0));  // Of weighted values, and of weights.
  for (std::size_t index = 0; index < elements.size(); ++index) {
    const Element& element = elements[index];
    const glm::dmat3 at_rest = frame_of(rest, element);
    const double value = measure(index, frame_of(now, element) * glm::inverse(at_rest));
    const glm::dvec2 share = glm::determinant(at_rest) * glm::dvec2(value, 1);
    for (int corner = 0; corner < Element::length(); ++corner) sums[element[corner]] += share;
  }
  for (std::size_t vertex = 0; vertex < sums.size(); ++vertex)
    means[vertex] = static_cast<float>(sums[vertex].x / sums[vertex].y);
}

struct Split {
  double mean;          ///< Of the diagonal.
  glm::dmat3 deviator;  ///< The rest.
  double norm;          ///< The deviator's.

  explicit Split(const glm::dmat3& m)
      : mean((m[0][0] + m[1][1] + m[2][2]) / 3), deviator(m - glm::dmat3(mean)) {
    norm = std::sqrt(glm::dot(deviator[0], deviator[0]) + glm::dot(deviator[1], deviator[1]) +
                     glm::dot(deviator[2], deviator[2]));
  }
};

/// The squared stretches are the roots of FᵀF's cubic, in its trigonometric form. An inverted element's least
/// stretch is negative.
double strain_of(const glm::dmat3& f) {
  const Split c(glm::transpose(f) * f);
  const double radius = c.norm * std::sqrt(2.0 / 3);
  const double cosine = radius > 0 ? 4 * glm::determinant(c.deviator / radius) : 1;
  const double angle = std::acos(std::clamp(cosine, -1.0, 1.0)) / 3;
  const double most = std::sqrt(c.mean + radius * std::cos(angle));
  const double least = std::sqrt(std::max(c.mean + radius * std::cos(angle + 2 * std::numbers::pi / 3), 0.0));
  return std::max(most - 1, 1 - std::copysign(least, glm::determinant(f)));
}

/// From the first Piola-Kirchhoff stress P: the Cauchy stress is P·Fᵀ / det F.
double von_mises(const glm::dmat3& piola, const glm::dmat3& f) {
  constexpr double flattest = 0.01;  // Keeps it finite in a crushed element.
  return std::sqrt(1.5) * Split(piola * glm::transpose(f)).norm /
         std::max(std::abs(glm::determinant(f)), flattest);
}

void solid_stresses(const Body& body, const MaterialDescription& material, Points now,
                    std::span<float> means) {
  const Lame lame = lame_parameters(material.young, material.poisson);
  average(body.mesh.tets, body.mesh.positions, now, means, [&](std::size_t tet, const glm::dmat3& f) {
    const Mat3<double> piola =
        with_elasticity(material.model, lame, Mat3<double>{to_kernel(f[0]), to_kernel(f[1]), to_kernel(f[2])},
                        [](const auto& elasticity) { return elasticity.stress(); });
    // In a cage, only the share that is material bears the load.
    return body.stiffening_of(tet) / body.mesh.embedded.share *
           von_mises({to_glm(piola.x), to_glm(piola.y), to_glm(piola.z)}, f);
  });
}

void cloth_stresses(const Body& body, const FabricDescription& fabric, Points now, std::span<float> means) {
  const BodyMesh& mesh = body.mesh;
  const Weave weave = weave_of(fabric, bounds_of(mesh.positions).diagonal());
  average(mesh.triangles, mesh.positions, now, means, [&](std::size_t triangle, const glm::dmat3& f) {
    const glm::dvec3 normal = frame_of(mesh.positions, mesh.triangles[triangle])[2];
    const glm::dmat3 threads =
        f * glm::dmat3(body.warps[triangle], glm::cross(normal, body.warps[triangle]), normal);
    const Mat32<double> piola =
        Membrane<double>(weave, {to_kernel(threads[0]), to_kernel(threads[1])}).stress();
    return von_mises({to_glm(piola.u), to_glm(piola.v), glm::dvec3(0)}, threads);
  });
}

}  // namespace

std::vector<float> vertex_strains(const Model& model, Points positions) {
  std::vector<float> strains(model.vertex_count);
  const auto measure = [](std::size_t /*element*/, const glm::dmat3& f) { return strain_of(f); };
  for (const Body& body : model.bodies) {
    const Points now = positions.subspan(body.first_vertex);
    const std::span<float> means = std::span(strains).subspan(body.first_vertex);
    if (body.is_cloth()) {
      average(body.mesh.triangles, body.mesh.positions, now, means, measure);
    } else if (body.is_soft()) {
      average(body.mesh.tets, body.mesh.positions, now, means, measure);
    }
  }
  return strains;
}

std::vector<float> vertex_stresses(const Model& model, Points positions) {
  std::vector<float> stresses(model.vertex_count);
  for (std::size_t index = 0; index < model.bodies.size(); ++index) {
    const Body& body = model.bodies[index];
    const Points now = positions.subspan(body.first_vertex);
    const std::span<float> means = std::span(stresses).subspan(body.first_vertex);
    if (body.is_cloth()) {
      cloth_stresses(body, model.description.bodies[index].fabric, now, means);
    } else if (body.is_soft()) {
      solid_stresses(body, model.description.bodies[index].material, now, means);
    }
  }
  return stresses;
}

}  // namespace pliant
