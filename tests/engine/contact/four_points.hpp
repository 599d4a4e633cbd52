#pragma once

#include <array>

#include "engine/contact/advance.hpp"

// A point and a triangle, or two edges, by their vertices.
namespace pliant::test {

using Vec = Vec3<double>;
using Points = std::array<Vec, 4>;

template <class Real>
PairGeometry<Real> geometry(const Points& x, bool edges) {
  const auto offset = [&](int i) {
    const Vec v = x[i] - x[0];
    return Vec3<Real>{static_cast<Real>(v.x), static_cast<Real>(v.y), static_cast<Real>(v.z)};
  };
  return PairGeometry<Real>::from(edges, offset(1), offset(2), offset(3));
}

template <class Real>
Approach<Real> approach(const Points& from, const Points& to, bool edges, Real kept_gap) {
  const PairGeometry<Real> end = geometry<Real>(to, edges);
  return advance(geometry<Real>(from, edges), end, closest_points(end), kept_gap);
}

}  // namespace pliant::test
