#include "engine/solver/cloth/sheets.hpp"

#include <algorithm>

namespace pliant {
namespace {

struct Tables {
  std::vector<int> corners;
  std::vector<float> rest;
  std::vector<Range> tile_facets;
  std::vector<SheetTile> tiles;

  [[nodiscard]] int facet_count() const { return tile_facets.empty() ? 0 : tile_facets.back().end; }
};

void write_rest_shape(Tables& tables, int item, const FacetShape& shape, bool padding) {
  const auto set = [&](int field, double value) {
    tables.rest[decltype(SheetView::rest)::index(item, field)] = static_cast<float>(value);
  };
  for (int side = 0; side < 3; ++side) {
    const auto [weight, place] = shape.hinges[side];
    set(SheetView::along_warp + side, weight * place.x);
    set(SheetView::along_weft + side, weight * place.y);
    set(SheetView::along_normal + side, weight * place.z);
    set(SheetView::weights + side, weight);
    set(SheetView::overlaps + side, shape.overlaps[side]);
  }
  for (int field = 0; field < 4; ++field)
    set(SheetView::gradients + field, shape.gradients[1 + field / 2][field % 2]);
  set(SheetView::area, padding ? 0 : shape.area);
}

/// Pads the tile to whole blocks with copies of its last facet that have no area.
void add_tile(Tables& tables, const Layout& layout, Range facets, SheetTile tile, SlotPlan& slots) {
  using Corners = decltype(SheetView::corners);
  const int count = facets.end - facets.begin;
  const int padded = round_up_to_block(count);
  const int first = tables.facet_count();
  tables.corners.resize(12L * (first + padded));
  tables.rest.resize(static_cast<long>(SheetView::fields) * (first + padded));
  for (int i = 0; i < padded; ++i) {
    const Facet& facet = layout.facets[facets.begin + std::min(i, count - 1)];
    write_rest_shape(tables, first + i, FacetShape(facet, layout.rest), i >= count);
    for (int corner = 0; corner < 6; ++corner) {
      tables.corners[Corners::index(first + i, corner)] = facet.vertices[corner];
      tables.corners[Corners::index(first + i, 6 + corner)] = slots.slot_for(facet.vertices[corner]);
    }
  }
  tile.slots = slots.end_tile();
  tables.tiles.push_back(tile);
  tables.tile_facets.push_back({first, first + padded});
}

}  // namespace

Sheets::Sheets(Memory& memory, const Model& model, const Layout& layout, int tile_size, bool shared_slots)
    : body_facets_(layout.body_count(), {0, 0}) {
  Tables tables;
  SlotPlan slots(layout.soft_vertices(), shared_slots);
  std::vector<Range> cluster_tiles;
  for (int cluster = 0; cluster < std::ssize(layout.clusters); ++cluster) {
    const int index = layout.clusters[cluster].body;
    const BodyDescription& body = model.description.bodies[index];
    const SheetTile tile{cluster,
                         index,
                         {0, 0},
                         weave_of(body.fabric, layout.bodies[index].scale.diagonal),
                         static_cast<float>(body.fabric.bend),
                         static_cast<float>(body.damping),
                         static_cast<float>(body.fabric.density)};
    const Range facets = layout.clusters[cluster].facets;
    const auto first_tile = static_cast<int>(tables.tiles.size());
    if (cluster == layout.bodies[index].clusters.begin) body_facets_[index].begin = tables.facet_count();
    for (int first = facets.begin; first < facets.end; first += tile_size)
      add_tile(tables, layout, {first, std::min(first + tile_size, facets.end)}, tile, slots);
    body_facets_[index].end = tables.facet_count();
    cluster_tiles.push_back({first_tile, static_cast<int>(tables.tiles.size())});
  }
  slots_ = {memory, slots, tables.corners, 6};
  corners_ = {memory, tables.corners};
  rest_ = {memory, tables.rest};
  start_ = {memory, 15L * tables.facet_count()};
  tile_facets_ = {memory, tables.tile_facets};
  cluster_tiles_ = {memory, cluster_tiles};
  tiles_ = {memory, tables.tiles};
}

SheetView Sheets::view() const {
  return {{corners_.span()}, {rest_.span()},        {start_.span()}, tile_facets_.span(),
          tiles_.span(),     cluster_tiles_.span(), slots_.view()};
}

}  // namespace pliant
