#pragma once

#include <cmath>
#include <type_traits>

#include "engine/compute/portable.hpp"

#ifndef __CUDACC__
#include <xsimd/xsimd.hpp>
#endif

// Kernels are templates over `Real`: float on a GPU thread, Lanes on a CPU, double in tests. These are the
// operations that all three have. Comparisons give a mask, which `&&`, `||` and `!` combine.
namespace pliant {

template <class Real>
using Mask = decltype(Real() < Real());

/// Items that one Real holds.
template <class Real>
inline constexpr int width = std::is_floating_point_v<Real> ? 1
                                                            : static_cast<int>(sizeof(Real) / sizeof(float));

/// The relative rounding of float32.
inline constexpr float epsilon = 0x1p-23F;

/// Added to a denominator that may be zero. Too small to stand for any length, mass or force.
inline constexpr float tiny = 1e-36F;

inline constexpr float huge = 1e36F;

template <class T>
concept Scalar = std::is_arithmetic_v<T>;

using std::abs;
using std::log;
using std::sqrt;

template <Scalar T>
PLIANT_FN T select(bool condition, T yes, T no) {
  return condition ? yes : no;
}

template <Scalar T>
PLIANT_FN T min(T a, std::type_identity_t<T> b) {
  return b < a ? b : a;
}

template <Scalar T>
PLIANT_FN T max(T a, std::type_identity_t<T> b) {
  return a < b ? b : a;
}

PLIANT_FN bool any(bool condition) { return condition; }

#ifndef __CUDACC__
using Lanes = xsimd::batch<float>;

PLIANT_FN Lanes min(const Lanes& a, const Lanes& b) { return xsimd::min(a, b); }
PLIANT_FN Lanes max(const Lanes& a, const Lanes& b) { return xsimd::max(a, b); }
/// xsimd 8's own compares each half of an AVX register with zero.
PLIANT_FN Mask<Lanes> operator!(Mask<Lanes>&& mask) { return ~mask; }
#endif

template <class Real>
PLIANT_FN Real clamp(const Real& value, const std::type_identity_t<Real>& low,
                     const std::type_identity_t<Real>& high) {
  return min(max(value, low), high);
}

template <class Real>
PLIANT_FN Real square(const Real& value) {
  return value * value;
}

/// `value` where the condition holds, and zero elsewhere.
template <class Real>
PLIANT_FN Real where(const Mask<Real>& condition, const Real& value) {
  return select(condition, value, Real(0.0F));
}

}  // namespace pliant
