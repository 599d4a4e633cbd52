#pragma once

#include <cstring>

#include "engine/compute/span.hpp"
#include "engine/compute/vec3.hpp"

// Arithmetic on one item's Float4, for the parts of kernels that follow lists and so cannot use lanes.
namespace pliant {

#ifdef __CUDACC__
template <class Operation>
PLIANT_FN Float4 combine(const Float4& a, const Float4& b, const Operation& operation) {
  return {operation(a.x, b.x), operation(a.y, b.y), operation(a.z, b.z), operation(a.w, b.w)};
}
#else
/// A Float4 in one register. Left to itself, the compiler takes the struct apart.
using Quad = float __attribute__((vector_size(16)));

// With a bit cast, GCC 16 does so all the same, and puts it together again on the stack.
PLIANT_FN Quad to_quad(const Float4& value) {
  Quad quad;
  std::memcpy(&quad, &value, sizeof(quad));
  return quad;
}

PLIANT_FN Float4 from_quad(Quad quad) {
  Float4 value;
  std::memcpy(&value, &quad, sizeof(quad));
  return value;
}

template <class Operation>
PLIANT_FN Float4 combine(const Float4& a, const Float4& b, const Operation& operation) {
  return from_quad(operation(to_quad(a), to_quad(b)));
}
#endif

PLIANT_FN Float4 operator+(const Float4& a, const Float4& b) {
  return combine(a, b, [](auto x, auto y) PLIANT_LAMBDA { return x + y; });
}

PLIANT_FN Float4 operator-(const Float4& a, const Float4& b) {
  return combine(a, b, [](auto x, auto y) PLIANT_LAMBDA { return x - y; });
}

PLIANT_FN Float4 operator*(float scale, const Float4& a) {
  return combine(a, a, [scale](auto x, auto /*same*/) PLIANT_LAMBDA { return scale * x; });
}

PLIANT_FN Float4 min(const Float4& a, const Float4& b) {
  return combine(a, b, [](auto x, auto y) PLIANT_LAMBDA { return x < y ? x : y; });
}

PLIANT_FN Float4 max(const Float4& a, const Float4& b) {
  return combine(a, b, [](auto x, auto y) PLIANT_LAMBDA { return x > y ? x : y; });
}

PLIANT_FN float component(const Float4& value, int index) {
  return index == 0 ? value.x : index == 1 ? value.y : index == 2 ? value.z : value.w;
}

/// The same vector in every lane.
template <class Real>
PLIANT_FN Vec3<Real> broadcast(const Float4& value) {
  return {Real(value.x), Real(value.y), Real(value.z)};
}

PLIANT_FN Vec3<float> xyz(const Float4& value) { return broadcast<float>(value); }

PLIANT_FN Float4 with_w(const Vec3<float>& vector, float w) { return {vector.x, vector.y, vector.z, w}; }

}  // namespace pliant
