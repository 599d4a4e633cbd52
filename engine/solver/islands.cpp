#include "engine/solver/islands.hpp"

#include "engine/scene/model.hpp"

namespace pliant {

std::vector<unsigned> no_links(int bodies) { return std::vector<unsigned>((bodies * bodies + 31) / 32); }

void add_link(std::span<unsigned> links, int bodies, int a, int b) {
  const int link = a * bodies + b;
  links[link / 32] |= 1U << link % 32;
}

std::vector<unsigned> binding_links(const Model& model) {
  const auto bodies = static_cast<int>(model.bodies.size()) + 1;
  std::vector<unsigned> links = no_links(bodies);
  for (const Binding& binding : model.bindings) add_link(links, bodies, binding.body, binding.target);
  return links;
}

}  // namespace pliant
