#include "engine/solver/pd_cloth/subspace_plan.hpp"

#include <algorithm>

#include "engine/error.hpp"

namespace pliant {

SubspacePlan::SubspacePlan(const Model& model, const Layout& layout, const Modes& modes, int count,
                           int chunk_size)
    : stride(round_up_to_block(count)),
      shapes(static_cast<long>(layout.soft_vertices()) * stride),
      stiffnesses(layout.families.size() * stride) {
  const long vertices = layout.soft_vertices();
  if (modes.eigenvalues.size() != layout.families.size() * Modes::count)
    throw InputError("the modes are of another model");
  for (long vertex = 0; vertex < vertices; ++vertex) {
    for (int mode = 0; mode < count; ++mode)
      shapes[vertex * stride + mode] = modes.shapes[mode * vertices + vertex];
  }
  for (int family = 0; family < std::ssize(layout.families); ++family) {
    const Range clusters = layout.families[family];
    double damping = 0;
    for (int cluster = clusters.begin; cluster < clusters.end; ++cluster)
      damping = std::max(damping, model.description.bodies[layout.clusters[cluster].body].damping);
    for (int mode = 0; mode < count; ++mode)
      stiffnesses[family * stride + mode] = {modes.eigenvalues[family * Modes::count + mode],
                                             static_cast<float>(damping)};
    const auto [begin, end] = layout.vertices_of(clusters);
    const auto first_chunk = static_cast<int>(chunks.size());
    for (int first = begin; first < end; first += chunk_size)
      chunks.push_back({{first, std::min(first + chunk_size, end)}, family});
    family_chunks.push_back({first_chunk, static_cast<int>(chunks.size())});
  }
}

std::vector<Range> SubspacePlan::repeated_chunks(int times) const {
  std::vector<Range> repeated;
  for (const Range& own : family_chunks) repeated.insert(repeated.end(), times, own);
  return repeated;
}

}  // namespace pliant
