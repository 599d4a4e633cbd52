#pragma once

#include "engine/solver/descent/view.hpp"
#include "engine/solver/pd_cloth/level_stack.hpp"
#include "engine/solver/pd_cloth/subspace_kernels.hpp"

// The fine part of PD cloth's preconditioner: a 3×3 block for each vertex. Projective dynamics takes cloth to
// be as stiff along its normal as in its plane, thousands of times too stiff, so it unfolds a crease slowly.
// The blocks know better.
namespace pliant {

/// What never changes about a soft vertex.
struct VertexStiffness {
  float elastic;  ///< See Lumped.
  float damping;  ///< Its body's, s.
  int family;
};

/// Into the slots: the stretch stiffness times the normal, and in w the stiffness in every direction, N/m.
struct AddClothBlocks {
  ClothTerm cloth;

  template <class Real>
  PLIANT_FN void operator()(int tile, Items<Real> facets) const {
    const SheetView& sheets = cloth.sheets;
    const SheetTile& fabric = sheets.tiles[tile];
    const Membrane<Real> membrane(fabric.weave,
                                  sheets.start_gradient(facets) + sheets.gradient_of(facets, cloth.moves));
    const Sym2<Real> tautness = membrane.tautness();
    const Real area = sheets.rest.load(facets, SheetView::area);
    const Vec3<Real> weights = sheets.rest.load_vector(facets, SheetView::weights);
    const Real rigidity = area * (fabric.bend * (1 + fabric.damping / cloth.time_step));
    const auto gradient = [&](int corner, int axis) PLIANT_LAMBDA {
      return corner == 0 ? -(sheets.gradient(facets, 1, axis) + sheets.gradient(facets, 2, axis))
                         : sheets.gradient(facets, corner, axis);
    };
    sheets.add_to_corners(tile, facets, [&](int corner) PLIANT_LAMBDA {
      if (corner >= 3)
        return Vec4<Real>{Vec3<Real>::zero(),
                          rigidity * square(sheets.rest.load(facets, SheetView::weights + corner - 3))};
      const Real u = gradient(corner, 0);
      const Real v = gradient(corner, 1);
      const Vec3<Real> hinges = u * sheets.rest.load_vector(facets, SheetView::along_warp) +
                                v * sheets.rest.load_vector(facets, SheetView::along_weft) +
                                (corner == 0 ? weights : Vec3<Real>::zero());
      const Sym2<Real> shape = area * Sym2<Real>{u * u, v * v, u * v};
      const Real stretch = shape.uu * (fabric.weave.film + fabric.weave.warp) +
                           shape.vv * (fabric.weave.film + fabric.weave.weft);
      return Vec4<Real>{stretch * membrane.normal(),
                        abs(dot(shape, tautness)) + (shape.uu + shape.vv) * membrane.limit_stiffness() +
                            rigidity * dot(hinges, sheets.coupling(facets) * hinges)};
    });
  }
};

/// A symmetric 3×3 matrix.
struct VertexBlock {
  Float4 diagonal;
  Float4 off;  ///< yz, zx and xy.

  /// even·I + along·n·nᵀ
  PLIANT_FN static VertexBlock of(float even, float along, const Vec3<float>& n) {
    return {with_w(Vec3<float>::all(even) + along * (n * n), 0),
            with_w(along * Vec3<float>{n.y * n.z, n.z * n.x, n.x * n.y}, 0)};
  }
};

/// After AddClothBlocks: the blocks without contacts.
struct GatherBlocks {
  DescentView v;
  Span<VertexStiffness> stiffnesses;
  Span<VertexBlock> blocks;
  /// Of the stretch stiffness that counts along the normal too. While errors in the plane are large, they
  /// would buckle the cloth into fine crumples if it were small.
  float normal_share;

  PLIANT_FN void operator()(int vertex) const {
    const float h = v.cloth.time_step;
    const VertexStiffness own = stiffnesses[vertex];
    const Float4 total = v.cloth.sheets.slots.total_at(vertex);
    const float stretch = own.elastic * h * (h + own.damping);
    Float4 unused{0, 0, 0, 0};
    Float4 springs{0, 0, 0, 0};
    v.springs.add_at(
        vertex, [](const Spring& spring) PLIANT_LAMBDA { return spring.start; }, unused, springs);
    // Where the normals around a vertex differ, their mean is short, and some of the stretch stays.
    blocks[vertex] = VertexBlock::of(v.goals[vertex].w + springs.x + stretch + h * h * total.w,
                                     (normal_share - 1) * stretch, (1 / own.elastic) * xyz(total));
  }
};

/// ΔH for the subspace: the mouse, and each vertex's share of its contacts.
struct WeighVertices {
  DescentView v;
  Span<Float4> weights;
  bool isotropic;

  PLIANT_FN void operator()(int vertex) const {
    // A contact's weights on one side add up to one, so |weight| is exact where that side moves as a whole.
    const Float4 contacts = v.contacts.sum_at(vertex, [&](Incidence i) PLIANT_LAMBDA {
      return abs(i.weight) * v.contacts.responses[i.contact].stiffness;
    });
    const Vec3<float> even = Vec3<float>::all(max(contacts.w, max_norm(xyz(contacts))));
    const Vec3<float> total = (isotropic ? even : xyz(contacts)) +
                              Vec3<float>::all(v.goals[vertex].w - v.vertices.freedom[vertex].w);
    weights[vertex] = with_w(total, max_norm(total));
  }
};

/// The blocks' step, with the contacts as they are now, plus those of the levels and the subspace.
struct ApplyBlocks : OverClusters {
  Span<VertexStiffness> stiffnesses;
  Span<VertexBlock> blocks;
  SubspaceView space;  ///< Or an empty one.
  LevelCorrection levels;

  template <class Real>
  PLIANT_FN void operator()(int /*cluster*/, Items<Real> items) const {
    Float4 diagonals[width<Real>];
    Float4 offs[width<Real>];
    for (int lane = 0; lane < width<Real>; ++lane) {
      Float4 diagonal = blocks[items[lane]].diagonal;
      Float4 off = blocks[items[lane]].off;
      v.contacts.visit_at(items[lane], [&](Incidence i) PLIANT_LAMBDA {
        const Response& response = v.contacts.responses[i.contact];
        diagonal = diagonal + square(i.weight) * response.stiffness;
        off = off + square(i.weight) * response.coupling;
      });
      diagonals[lane] = diagonal;
      offs[lane] = off;
    }
    const Vec3<Real> free = items.load(v.vertices.freedom).xyz;
    const Vec3<Real> on = gather_lanes<Real>([&](int lane) PLIANT_LAMBDA { return diagonals[lane]; }).xyz;
    // Scaled to a trace of one, so that the determinant neither overflows nor underflows.
    const Real scale = Real(1.0F) / (on.x + on.y + on.z);
    const Vec3<Real> d = scale * on + Vec3<Real>::all(Real(1e-5F));
    const Vec3<Real> o = scale * gather_lanes<Real>([&](int lane) PLIANT_LAMBDA { return offs[lane]; }).xyz *
                         Vec3<Real>{free.y * free.z, free.z * free.x, free.x * free.y};
    const Vec3<Real> z = solve_symmetric(d, o, scale * (free * items.load(v.gradient).xyz)) +
                         items.gather([&](int vertex) PLIANT_LAMBDA { return levels.at(vertex); }).xyz +
                         space.correction(stiffnesses[items.first].family, items);
    items.store(v.preconditioned, {z, Real(0.0F)});
  }

  /// By L·D·Lᵀ, which unlike Cramer's rule is stable where one direction is far stiffer than the others.
  template <class Real>
  PLIANT_FN static Vec3<Real> solve_symmetric(const Vec3<Real>& d, const Vec3<Real>& off,
                                              const Vec3<Real>& b) {
    const Real first = Real(1.0F) / d.x;
    const Real yx = off.z * first;
    const Real zx = off.y * first;
    const Real second = Real(1.0F) / (d.y - yx * off.z);
    const Real rest = off.x - zx * off.z;
    const Real zy = rest * second;
    const Real by = b.y - yx * b.x;
    const Real z = (b.z - zx * b.x - zy * by) / (d.z - zx * off.y - zy * rest);
    const Real y = by * second - zy * z;
    return {b.x * first - yx * y - zx * z, y, z};
  }
};

/// The subspace's step alone, or zero for an empty one.
struct ApplySubspace {
  Span<VertexStiffness> stiffnesses;
  SubspaceView space;
  Span<Float4> steps;

  template <class Real>
  PLIANT_FN void operator()(int /*cluster*/, Items<Real> items) const {
    items.store(steps, {space.correction(stiffnesses[items.first].family, items), Real(0.0F)});
  }
};

}  // namespace pliant
