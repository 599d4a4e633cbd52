#include "engine/solver/pd_cloth/subspace_plan.hpp"

#include <algorithm>

namespace pliant {

SubspacePlan::SubspacePlan(const Layout& layout, const Modes& modes, int count, int chunk_size)
    : stride(round_up_to_block(count)),
      shapes(static_cast<long>(layout.soft_vertices()) * stride),
      eigenvalues(layout.families.size() * stride) {
  const long vertices = layout.soft_vertices();
  for (long vertex = 0; vertex < vertices; ++vertex) {
    for (int mode = 0; mode < count; ++mode)
      shapes[vertex * stride + mode] = modes.shapes[mode * vertices + vertex];
  }
  for (int family = 0; family < std::ssize(layout.families); ++family) {
    std::copy_n(modes.eigenvalues.begin() + static_cast<long>(family) * Modes::count, count,
                eigenvalues.begin() + static_cast<long>(family) * stride);
    const Range clusters = layout.families[family];
    const int end = layout.cluster_vertices[clusters.end - 1].end;
    const auto first_chunk = static_cast<int>(chunks.size());
    for (int first = layout.cluster_vertices[clusters.begin].begin; first < end; first += chunk_size)
      chunks.push_back({{first, std::min(first + chunk_size, end)}, family});
    family_chunks.push_back({first_chunk, static_cast<int>(chunks.size())});
    load_chunks.insert(load_chunks.end(), stride, family_chunks.back());
  }
}

}  // namespace pliant
