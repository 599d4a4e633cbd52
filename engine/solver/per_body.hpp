#pragma once

#include <boost/container/small_vector.hpp>

namespace pliant {

/// A short-lived list with an item for each body or handle. Up to 64, it keeps a step off the heap.
template <class T>
class PerBody : public boost::container::small_vector<T, 64> {
 public:
  using boost::container::small_vector<T, 64>::small_vector;

  // Boost 1.74's iterators do not make a std::span.
  [[nodiscard]] T* begin() { return this->data(); }
  [[nodiscard]] T* end() { return begin() + this->size(); }
  [[nodiscard]] const T* begin() const { return this->data(); }
  [[nodiscard]] const T* end() const { return begin() + this->size(); }
};

}  // namespace pliant
