#pragma once

#include "engine/compute/buffer.hpp"
#include "engine/compute/table.hpp"
#include "engine/material/elasticity.hpp"
#include "engine/material/viscosity.hpp"
#include "engine/solver/layout.hpp"
#include "engine/solver/slots.hpp"

namespace pliant {

/// A run of one cluster's tets: the unit of work, and of accumulation.
struct Tile {
  int cluster;
  Range slots;
  MaterialModel model;
  Lame lame;
  float viscosity;  ///< Pa·s
};

/// The tets as kernels see them.
struct SolidView {
  Table<int, 8> corners;  ///< Four vertices, and their four slots.
  Table<float, 10> rest;  ///< The inverse of the matrix of rest edges, and the volume times the stiffening.
  Table<float, 9> start;  ///< The deformation gradient at the start of the step.
  Span<Range> tile_tets;
  Span<Tile> tiles;
  Span<Range> cluster_tiles;
  SlotView slots;

  /// The edges from each tet's first corner, in a field of vectors.
  template <class Real>
  [[nodiscard]] PLIANT_FN Mat3<Real> edges(Items<Real> tets, Span<Float4> values) const {
    const auto corner = [&](int which) PLIANT_LAMBDA {
      const int* vertices = corners.lanes(tets, which);
      return gather_lanes<Real>([&](int lane) PLIANT_LAMBDA { return values[vertices[lane]]; }).xyz;
    };
    const Vec3<Real> first = corner(0);
    return {corner(1) - first, corner(2) - first, corner(3) - first};
  }

  template <class Real>
  [[nodiscard]] PLIANT_FN Mat3<Real> gradient_of(Items<Real> tets, Span<Float4> values) const {
    return edges(tets, values) * rest.load_matrix(tets);
  }

  template <class Real>
  [[nodiscard]] PLIANT_FN Real volume(Items<Real> tets) const {
    return rest.load(tets, 9);
  }

  /// use(Elasticity) + use(Viscosity), at the end of a step that makes these moves. An endless step has no
  /// viscosity.
  template <class Real, class Use>
  [[nodiscard]] PLIANT_FN auto sum_over_energies(int tile, Items<Real> tets, Span<Float4> moves,
                                                 float time_step, const Use& use) const {
    const Tile& material = tiles[tile];
    const Mat3<Real> change = gradient_of(tets, moves);
    const Mat3<Real> f = start.load_matrix(tets) + change;
    const auto elastic = with_elasticity(material.model, material.lame, f, use);
    if (material.viscosity / time_step == 0) return elastic;
    return elastic + use(Viscosity<Real>(material.viscosity / time_step, f, change));
  }

  template <class Real>
  PLIANT_FN void add_to_corners(int tile, Items<Real> tets, const Vec3<Real>& first,
                                const Mat3<Real>& others) const {
    if (tets.first == tile_tets[tile].begin) slots.open(tiles[tile].slots);
    const auto add = [&](int corner, const Vec3<Real>& value) PLIANT_LAMBDA {
      slots.add(corners.lanes(tets, 4 + corner), Vec4<Real>{value, value.z});
    };
    add(0, first);
    add(1, others.x);
    add(2, others.y);
    add(3, others.z);
  }
};

class Solids {
 public:
  /// `tile_size` and `shared_slots` are an executor's range_size and serial_ranges.
  Solids(Memory& memory, const Model& model, const Layout& layout, int tile_size, bool shared_slots);

  [[nodiscard]] SolidView view() const;
  [[nodiscard]] std::vector<Tile> tiles() const { return tiles_.to_vector(); }
  /// To change their materials.
  void set_tiles(std::span<const Tile> tiles) { tiles_.upload(tiles); }

 private:
  Buffer<int> corners_;
  Buffer<float> rest_, start_;
  Buffer<Range> tile_tets_, cluster_tiles_;
  Buffer<Tile> tiles_;
  Slots slots_;
};

}  // namespace pliant
