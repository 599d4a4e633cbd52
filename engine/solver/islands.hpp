#pragma once

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <vector>

#include "engine/solver/per_body.hpp"

namespace pliant {

struct Model;

std::vector<unsigned> no_links(int bodies);
void add_link(std::span<unsigned> links, int bodies, int a, int b);

/// Those that its bindings make, among its bodies and the ground.
std::vector<unsigned> binding_links(const Model& model);

/// Calls visit(a, b) for each bit a·bodies + b that is set.
template <class Visit>
void for_each_link(std::span<const unsigned> links, int bodies, const Visit& visit) {
  for (int word = 0; word < std::ssize(links); ++word) {
    for (unsigned bits = links[word]; bits != 0; bits &= bits - 1) {
      const int link = 32 * word + std::countr_zero(bits);
      visit(link / bodies, link % bodies);
    }
  }
}

/// For each body, the lowest body that a chain of links joins it to. Only bodies that `joins` are in chains.
template <class Joins>
PerBody<int> find_islands(std::span<const unsigned> links, int bodies, const Joins& joins) {
  PerBody<int> parent(bodies);
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](int body) {
    while (parent[body] != body) body = parent[body] = parent[parent[body]];
    return body;
  };
  for_each_link(links, bodies, [&](int a, int b) {
    if (!joins(a) || !joins(b)) return;
    const auto [low, high] = std::minmax({root(a), root(b)});
    parent[high] = low;
  });
  for (int body = 0; body < bodies; ++body) parent[body] = root(body);
  return parent;
}

}  // namespace pliant
