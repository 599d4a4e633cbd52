#pragma once

#include "engine/compute/table.hpp"
#include "engine/material/membrane.hpp"
#include "engine/solver/layout.hpp"
#include "engine/solver/slots.hpp"

namespace pliant {

/// A run of one cluster's facets: the unit of work, and of accumulation.
struct SheetTile {
  int cluster, body;
  Range slots;
  Weave weave;
  float bend, damping, density;  ///< As in the scene.
};

/// What a field of vectors does to some facets, as far as that is linear.
template <class Real>
struct FacetMotion {
  Mat32<Real> f;
  Mat3<Real> hinges;  ///< A column for each: its weight times the far corner's offset from the plane's copy.

  PLIANT_FN friend FacetMotion operator+(const FacetMotion& a, const FacetMotion& b) {
    return {a.f + b.f, a.hinges + b.hinges};
  }
};

/// The facets of all cloth as kernels see them.
struct SheetView {
  /// Where the parts of a FacetShape are in `rest`, by hinge or by corner from the second on. Places are
  /// multiplied by their weights.
  enum Field {
    along_warp = 0,
    along_weft = 3,
    along_normal = 6,
    weights = 9,
    overlaps = 12,
    gradients = 15,
    area = 19,
    fields
  };

  Table<int, 12> corners;  ///< Six vertices, and their six slots.
  Table<float, fields> rest;
  Table<float, 15> start;  ///< The FacetMotion of the positions at the start of the step: hinges, then F.
  Span<Range> tile_facets;
  Span<SheetTile> tiles;
  Span<Range> cluster_tiles;
  SlotView slots;

  template <class Real>
  [[nodiscard]] PLIANT_FN Vec3<Real> at(Items<Real> facets, Span<Float4> values, int corner) const {
    const int* vertices = corners.lanes(facets, corner);
    return gather_lanes<Real>([&](int lane) PLIANT_LAMBDA { return values[vertices[lane]]; }).xyz;
  }

  template <class Real>
  PLIANT_FN void prefetch(Items<Real> facets) const {
    constexpr int blocks_ahead = 2;
    corners.prefetch(facets, blocks_ahead);
    rest.prefetch(facets, blocks_ahead);
    start.prefetch(facets, blocks_ahead);
  }

  /// Of the shape function of the second or third corner.
  template <class Real>
  [[nodiscard]] PLIANT_FN Real gradient(Items<Real> facets, int corner, int axis) const {
    return rest.load(facets, gradients + 2 * (corner - 1) + axis);
  }

  template <class Real>
  [[nodiscard]] PLIANT_FN Mat32<Real> gradient_of(Items<Real> facets, Span<Float4> values) const {
    const Vec3<Real> first = at(facets, values, 0);
    const Vec3<Real> a = at(facets, values, 1) - first;
    const Vec3<Real> b = at(facets, values, 2) - first;
    return {gradient(facets, 1, 0) * a + gradient(facets, 2, 0) * b,
            gradient(facets, 1, 1) * a + gradient(facets, 2, 1) * b};
  }

  template <class Real>
  [[nodiscard]] PLIANT_FN FacetMotion<Real> motion_of(Items<Real> facets, Span<Float4> values) const {
    const Mat32<Real> f = gradient_of(facets, values);
    const Vec3<Real> first = at(facets, values, 0);
    const auto hinge = [&](int side) PLIANT_LAMBDA {
      return rest.load(facets, weights + side) * (at(facets, values, 3 + side) - first) -
             rest.load(facets, along_warp + side) * f.u - rest.load(facets, along_weft + side) * f.v;
    };
    return {f, {hinge(0), hinge(1), hinge(2)}};
  }

  template <class Real>
  [[nodiscard]] PLIANT_FN Mat32<Real> start_gradient(Items<Real> facets) const {
    return {start.load_vector(facets, 9), start.load_vector(facets, 12)};
  }

  template <class Real>
  [[nodiscard]] PLIANT_FN FacetMotion<Real> start_motion(Items<Real> facets) const {
    return {start_gradient(facets), start.load_matrix(facets)};
  }

  /// Each hinge's curvature less that at rest, as a vector. `normal` is Fu × Fv, or a change of it.
  template <class Real>
  [[nodiscard]] PLIANT_FN Mat3<Real> bends(Items<Real> facets, const Mat3<Real>& hinges,
                                           const Vec3<Real>& normal) const {
    return hinges - outer(normal, rest.load_vector(facets, along_normal));
  }

  /// Q, for which ‖S‖² = κᵀ·Q·κ with the hinges' curvatures κ.
  template <class Real>
  [[nodiscard]] PLIANT_FN Mat3<Real> coupling(Items<Real> facets) const {
    const Vec3<Real> q = rest.load_vector(facets, overlaps);
    const Real one(1.0F);
    return {{one, q.z, q.y}, {q.z, one, q.x}, {q.y, q.x, one}};
  }

  /// value(corner) goes to each of the six vertices. It is called with constants.
  template <class Real, class Value>
  PLIANT_FN void add_to_corners(int tile, Items<Real> facets, const Value& value) const {
    if (facets.first == tile_facets[tile].begin) slots.open(tiles[tile].slots);
    PLIANT_UNROLL
    for (int corner = 0; corner < 6; ++corner)
      slots.add<Real>(corners.lanes(facets, 6 + corner), value(corner));
  }
};

class Sheets {
 public:
  /// `tile_size` and `shared_slots` are an executor's range_size and serial_ranges.
  Sheets(Memory& memory, const Model& model, const Layout& layout, int tile_size, bool shared_slots);

  [[nodiscard]] SheetView view() const;
  /// The facets of each body, with their padding.
  [[nodiscard]] const std::vector<Range>& body_facets() const { return body_facets_; }

 private:
  std::vector<Range> body_facets_;
  Buffer<int> corners_;
  Buffer<float> rest_, start_;
  Buffer<Range> tile_facets_, cluster_tiles_;
  Buffer<SheetTile> tiles_;
  Slots slots_;
};

}  // namespace pliant
