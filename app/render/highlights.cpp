#include "app/render/highlights.hpp"

#include <algorithm>
#include <cstdint>

#include "engine/drive/patch.hpp"

namespace pliant {
namespace {

/// The last of them is drawn on top.
std::vector<Highlight> highlights_on(int body, const std::vector<Highlight>& all) {
  std::vector<Highlight> own;
  std::ranges::copy_if(all, std::back_inserter(own),
                       [&](const Highlight& one) { return one.body == body && one.radius > 0; });
  std::ranges::stable_partition(own,
                                [](const Highlight& one) { return one.kind == Highlight::Kind::pinned; });
  if (own.size() > most_highlights) own.erase(own.begin(), own.end() - most_highlights);
  return own;
}

/// Gives each vertex the bits of its neighbours too.
void spread_bits(const BodyMesh& mesh, std::span<std::uint32_t> masks) {
  const std::vector before(masks.begin(), masks.end());
  for_each_cell(mesh, [&](std::span<const int> corners) {
    std::uint32_t any = 0;
    for (const int corner : corners) any |= before[corner];
    for (const int corner : corners) masks[corner] |= any;
  });
}

/// A triangle takes the mask of one corner. So masks reach two edges beyond their patches, which leaves it to
/// the balls to draw the outlines.
void mark_patches(const BodyMesh& mesh, std::span<const Highlight> highlights,
                  std::span<std::uint32_t> masks) {
  if (highlights.empty()) return;
  for (std::uint32_t bit = 1; const Highlight& one : highlights) {
    for (const int vertex : one.vertices) masks[vertex] |= bit;
    if (one.vertices.empty()) {
      for (std::uint32_t& mask : masks) mask |= bit;
    }
    bit <<= 1;
  }
  spread_bits(mesh, masks);
  spread_bits(mesh, masks);
}

}  // namespace

glm::vec4 highlight_tint(Highlight::Kind kind) {
  switch (kind) {
    case Highlight::Kind::hovered:
      return {1, 1, 1, 0.14F};
    case Highlight::Kind::held:
      return {1, 0.97F, 0.88F, 0.42F};
    case Highlight::Kind::pinned:
      return {0.20F, 0.32F, 0.66F, 0.9F};
    case Highlight::Kind::selected:
      break;
  }
  return {1, 0.95F, 0.70F, 0.22F};
}

void Highlights::set(const PreparedScene& scene, const std::vector<Highlight>& highlights) {
  constexpr double everywhere = 1e18;  // m. Shaders need not handle infinity.
  const Model& model = *scene.model;
  bodies_.assign(model.bodies.size(), {});
  if (highlights.empty()) return;
  std::vector<std::uint32_t> masks(model.vertex_count);
  for (int index = 0; const Body& body : model.bodies) {
    const std::vector<Highlight> own = highlights_on(index, highlights);
    for (const Highlight& one : own) {
      bodies_[index].spheres.emplace_back(one.centre, std::min(one.radius, everywhere));
      bodies_[index].tints.push_back(highlight_tint(one.kind));
    }
    mark_patches(body.mesh, own, std::span(masks).subspan(body.first_vertex, body.mesh.positions.size()));
    ++index;
  }
  for (const EmbeddedSurface::Point& point : scene.shading.embedded) masks.push_back(masks[point.tet.x]);
  fill_buffer(GL_TEXTURE_BUFFER, masks_.buffer, masks);
}

void Highlights::bind(const Program& program, int body) const {
  program.set("highlight_count", static_cast<int>(bodies_[body].spheres.size()));
  program.set("highlight_spheres", bodies_[body].spheres);
  program.set("highlight_tints", bodies_[body].tints);
  program.set_texture("highlight_masks", 5, GL_TEXTURE_BUFFER, masks_.texture);
}

}  // namespace pliant
