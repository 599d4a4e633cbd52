#pragma once

#include <utility>

#include "engine/compute/float4.hpp"

// Float4s to lanes and back, with 16-byte moves and shuffles, which beat hardware gathers. Every x86 level
// shuffles within groups of four floats, so lane 4g + r travels in group g of register r.
namespace pliant::shuffle {

template <int Width>
struct Register {
  typedef float Type __attribute__((vector_size(4 * Width)));  // GCC ignores the attribute in an alias.
};
using Wide = Register<width<Lanes>>::Type;

template <class Half, int... I>
PLIANT_FN auto join(Half low, Half high, std::integer_sequence<int, I...> /*lanes*/) {
  return __builtin_shufflevector(low, high, I...);
}

/// The Float4s of the lanes first, first + 4, …, side by side.
template <int Width, class Source>
PLIANT_FN auto collect(const Source& source, int first) {
  if constexpr (Width == 4) {
    return to_quad(source(first));
  } else {
    return join(collect<Width / 2>(source, first), collect<Width / 2>(source, first + Width / 2),
                std::make_integer_sequence<int, Width>{});
  }
}

/// In each group, interleaves runs of `Run` floats from the lower (0) or upper (1) halves of a and b.
template <int Run, int Half, int... I>
PLIANT_FN Wide zip(Wide a, Wide b, std::integer_sequence<int, I...> /*lanes*/) {
  return __builtin_shufflevector(
      a, b, (I / 4 * 4 + 2 * Half + (Run == 1 ? I % 4 / 2 : I % 2) + I / Run % 2 * width<Lanes>)...);
}

PLIANT_FN void transpose_groups(Wide& a, Wide& b, Wide& c, Wide& d) {
  constexpr std::make_integer_sequence<int, width<Lanes>> lanes;
  const Wide ab_low = zip<1, 0>(a, b, lanes);
  const Wide ab_high = zip<1, 1>(a, b, lanes);
  const Wide cd_low = zip<1, 0>(c, d, lanes);
  const Wide cd_high = zip<1, 1>(c, d, lanes);
  a = zip<2, 0>(ab_low, cd_low, lanes);
  b = zip<2, 1>(ab_low, cd_low, lanes);
  c = zip<2, 0>(ab_high, cd_high, lanes);
  d = zip<2, 1>(ab_high, cd_high, lanes);
}

template <class Source>
PLIANT_FN Vec4<Lanes> to_lanes(const Source& source) {
  Wide x = collect<width<Lanes>>(source, 0);
  Wide y = collect<width<Lanes>>(source, 1);
  Wide z = collect<width<Lanes>>(source, 2);
  Wide w = collect<width<Lanes>>(source, 3);
  transpose_groups(x, y, z, w);
  return {{Lanes(x), Lanes(y), Lanes(z)}, Lanes(w)};
}

template <int Lane, class Sink>
PLIANT_FN void deliver(const Wide (&rows)[4], const Sink& sink) {
  constexpr int first = Lane / 4 * 4;
  const Wide row = rows[Lane % 4];
  sink(Lane, from_quad(__builtin_shufflevector(row, row, first, first + 1, first + 2, first + 3)));
  if constexpr (Lane + 1 < width<Lanes>) deliver<Lane + 1>(rows, sink);
}

template <class Sink>
PLIANT_FN void from_lanes(const Vec4<Lanes>& value, const Sink& sink) {
  Wide rows[4] = {value.xyz.x, value.xyz.y, value.xyz.z, value.w};
  transpose_groups(rows[0], rows[1], rows[2], rows[3]);
  deliver<0>(rows, sink);
}

/// Bit i is set where lane i is true.
PLIANT_FN unsigned true_lanes(const Mask<Lanes>& mask) {
#if defined(__AVX512F__)
  return mask;
#elif defined(__AVX__)
  return _mm256_movemask_ps(mask);
#else
  return _mm_movemask_ps(mask);
#endif
}

}  // namespace pliant::shuffle
