#include "engine/solver/pbng/stars.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "engine/mesh/tet_mesh.hpp"
#include "engine/solver/solid_material.hpp"

namespace pliant {
namespace {

using Others = Table<int, 3>;
using Shapes = Table<float, 7>;

/// Vertices are sorted by their number of tets within windows of this many: enough that slices need little
/// padding, and few enough that a slice's neighbours stay in the cache.
constexpr long window = 16L * block_size;

struct Seating {
  std::vector<int> vertices;
  std::vector<float> taken;
  std::vector<Slice> slices;

  [[nodiscard]] int rows() const { return slices.empty() ? 0 : slices.back().rows.end; }

  void add(std::vector<int> own, const Lists& stars, int index, const BodyDescription& body) {
    const SolidMaterial solid(body.material, body.damping);
    std::ranges::stable_sort(own, std::greater(), [&](int vertex) { return stars[vertex].size(); });
    const auto count = static_cast<int>(own.size());
    for (int i = 0; i < round_up_to_block(count); ++i) {
      if (i % block_size == 0) {
        slices.push_back({{rows(), rows() + static_cast<int>(stars[own[i]].size())},
                          index,
                          solid.model,
                          solid.lame,
                          solid.viscosity});
      }
      vertices.push_back(own[std::min(i, count - 1)]);
      taken.push_back(i < count ? 1 : 0);
    }
  }
};

/// The rows of one slice, on their way to a device.
struct Rows {
  std::vector<int> others;
  std::vector<float> shapes;

  void write(int item, const Layout& layout, int vertex, int tet, bool padding) {
    const glm::ivec4 corners = layout.tets[tet];
    const auto& face = tet_faces[corners.x == vertex   ? 0
                                 : corners.y == vertex ? 1
                                 : corners.z == vertex ? 2
                                                       : 3];
    const glm::ivec3 base(corners[face[0]], corners[face[2]],
                          corners[face[1]]);  // Anticlockwise from the vertex.
    for (int corner = 0; corner < 3; ++corner) others[Others::index(item, corner)] = base[corner];

    // The rest edges are Q·R, by Gram and Schmidt, and U is the inverse of R.
    const glm::dvec3 a = layout.rest[base.y] - layout.rest[base.x];
    const glm::dvec3 b = layout.rest[base.z] - layout.rest[base.x];
    const glm::dvec3 c = layout.rest[vertex] - layout.rest[base.x];
    const glm::dvec3 area = glm::cross(a, b);
    const double u11 = 1 / glm::length(a);
    const double inverse_area = 1 / glm::length(area);
    const double u22 = inverse_area / u11;
    const double u33 = 1 / (glm::dot(area, c) * inverse_area);
    const double u12 = -glm::dot(a, b) * u11 * u11 * u22;
    const double r13 = glm::dot(a, c) * u11;
    const double r23 = glm::dot(u12 * a + u22 * b, c);
    const double fields[] = {u11,
                             u12,
                             u22,
                             -(u11 * r13 + u12 * r23) * u33,
                             -u22 * r23 * u33,
                             u33,
                             padding ? 0 : layout.stiffening[tet] * glm::dot(area, c) / 6};
    for (int field = 0; field < 7; ++field)
      shapes[Shapes::index(item, field)] = static_cast<float>(fields[field]);
  }
};

}  // namespace

Stars::Stars(Memory& memory, const Model& model, const Layout& layout, const Lists& stars,
             const Colouring& colouring)
    : seats_(layout.soft_vertices(), -1) {
  const Lists by_colour = make_lists(colouring.lasting_count(), [&](const auto& visit) {
    for (int vertex = 0; vertex < layout.soft_vertices(); ++vertex) {
      if (colouring.is_swept(vertex)) visit(colouring.colour(vertex), vertex);
    }
  });
  Seating seating;
  for (int colour = 0; colour < by_colour.size(); ++colour) {
    const auto first_seat = static_cast<int>(seating.vertices.size());
    const std::span<const int> own = by_colour[colour];
    for (auto first = own.begin(); first != own.end();) {
      const int body = layout.body_of[*first];
      const auto last = std::find_if(first, first + std::min(window, own.end() - first),
                                     [&](int vertex) { return layout.body_of[vertex] != body; });
      seating.add({first, last}, stars, body, model.description.bodies[body]);
      first = last;
    }
    colours_.push_back({first_seat, static_cast<int>(seating.vertices.size())});
  }
  slices_ = {memory, seating.slices};
  vertices_ = {memory, seating.vertices};
  taken_ = {memory, seating.taken};
  others_ = {memory, 3L * block_size * seating.rows()};
  shapes_ = {memory, 7L * block_size * seating.rows()};

  // A window at a time, as a second copy of the tables would be most of a scene's memory.
  Rows rows;
  for (long first = 0; first < std::ssize(seating.vertices); first += window) {
    const long end = std::min(first + window, std::ssize(seating.vertices));
    const long first_row = seating.slices[first / block_size].rows.begin;
    const long items = block_size * (seating.slices[end / block_size - 1].rows.end - first_row);
    rows.others.resize(3 * items);
    rows.shapes.resize(7 * items);
    for (long seat = first; seat < end; ++seat) {
      const int vertex = seating.vertices[seat];
      if (seating.taken[seat] > 0) seats_[vertex] = static_cast<int>(seat);
      const Range own = seating.slices[seat / block_size].rows;
      const std::span<const int> tets = stars[vertex];
      for (int i = 0; i < own.end - own.begin; ++i) {
        const bool padding = i >= std::ssize(tets);
        rows.write(static_cast<int>(block_size * (own.begin + i - first_row) + seat % block_size), layout,
                   vertex, tets[padding ? 0 : i], padding);
      }
    }
    others_.upload(rows.others, 3 * first_row * block_size);
    shapes_.upload(rows.shapes, 7 * first_row * block_size);
  }
}

}  // namespace pliant
