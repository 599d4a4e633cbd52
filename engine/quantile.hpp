#pragma once

#include <algorithm>
#include <vector>

namespace pliant {

/// The value with this share of the others below it, from 0 to 1. There must be at least one.
template <class T>
T quantile(std::vector<T> values, double share) {
  const auto rank = static_cast<std::size_t>(share * static_cast<double>(values.size()));
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(std::min(rank, values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

template <class T>
T median(std::vector<T> values) {
  return quantile(std::move(values), 0.5);
}

}  // namespace pliant
