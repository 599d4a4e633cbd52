#include "engine/solver/solids.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "engine/mesh/tet_mesh.hpp"
#include "engine/solver/solid_material.hpp"

namespace pliant {
namespace {

using Corners = Table<int, 8>;
using Rest = Table<float, 10>;

struct Tables {
  std::vector<int> corners;
  std::vector<float> rest;
  std::vector<Range> tile_tets, cluster_tiles;
  std::vector<Tile> tiles;
};

void write_rest_shape(Tables& tables, int item, const TetCorners& x, float stiffening) {
  const glm::dmat3 inverse = glm::inverse(glm::dmat3(x[1] - x[0], x[2] - x[0], x[3] - x[0]));
  for (int field = 0; field < 9; ++field) {
    tables.rest[Rest::index(item, field)] = static_cast<float>(inverse[field / 3][field % 3]);
  }
  tables.rest[Rest::index(item, 9)] = stiffening * static_cast<float>(signed_volume(x));
}

/// Pads the tile to whole blocks with copies of its last tet that have no volume.
void add_tile(Tables& tables, const Layout& layout, Range tets, Tile tile, SlotPlan& slots) {
  const int count = tets.end - tets.begin;
  const int padded = round_up_to_block(count);
  const int first = tables.tile_tets.empty() ? 0 : tables.tile_tets.back().end;
  tables.corners.resize(8L * (first + padded));
  tables.rest.resize(10L * (first + padded));

  for (int i = 0; i < padded; ++i) {
    const glm::ivec4 tet = layout.tets[tets.begin + std::min(i, count - 1)];
    write_rest_shape(tables, first + i, corners_of(layout.rest, tet),
                     i < count ? layout.stiffening[tets.begin + i] : 0);
    for (int corner = 0; corner < 4; ++corner) {
      tables.corners[Corners::index(first + i, corner)] = tet[corner];
      tables.corners[Corners::index(first + i, 4 + corner)] = slots.slot_for(tet[corner]);
    }
  }
  tile.slots = slots.end_tile();
  tables.tiles.push_back(tile);
  tables.tile_tets.push_back({first, first + padded});
}

Tables tabulate(const Model& model, const Layout& layout, int tile_size, SlotPlan& slots) {
  Tables tables;
  for (int cluster = 0; cluster < std::ssize(layout.clusters); ++cluster) {
    const BodyDescription& body = model.description.bodies[layout.clusters[cluster].body];
    const SolidMaterial solid(body.material, body.damping);
    const Tile tile{cluster, {0, 0}, solid.model, solid.lame, solid.viscosity};
    const Range tets = layout.clusters[cluster].tets;
    const int first_tile = static_cast<int>(tables.tiles.size());
    for (int first = tets.begin; first < tets.end; first += tile_size) {
      add_tile(tables, layout, {first, std::min(first + tile_size, tets.end)}, tile, slots);
    }
    tables.cluster_tiles.push_back({first_tile, static_cast<int>(tables.tiles.size())});
  }
  return tables;
}

}  // namespace

Solids::Solids(Memory& memory, const Model& model, const Layout& layout, int tile_size, bool shared_slots) {
  SlotPlan slots(layout.soft_vertices(), shared_slots);
  Tables tables = tabulate(model, layout, tile_size, slots);
  slots_ = {memory, slots, tables.corners, 4};
  corners_ = {memory, tables.corners};
  rest_ = {memory, tables.rest};
  start_ = {memory, rest_.size() / 10 * 9};
  tile_tets_ = {memory, tables.tile_tets};
  cluster_tiles_ = {memory, tables.cluster_tiles};
  tiles_ = {memory, tables.tiles};
}

SolidView Solids::view() const {
  return {{corners_.span()}, {rest_.span()},        {start_.span()}, tile_tets_.span(),
          tiles_.span(),     cluster_tiles_.span(), slots_.view()};
}

}  // namespace pliant
