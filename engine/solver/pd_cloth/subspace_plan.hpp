#pragma once

#include <vector>

#include "engine/solver/layout.hpp"
#include "engine/solver/pd_cloth/modes.hpp"
#include "engine/solver/pd_cloth/subspace_kernels.hpp"

namespace pliant {

/// The first `count` modes, arranged as a SubspaceView wants them.
struct SubspacePlan {
  SubspacePlan(const Model& model, const Layout& layout, const Modes& modes, int count, int chunk_size);

  int stride;
  std::vector<float> shapes;
  std::vector<ModeStiffness> stiffnesses;
  std::vector<Chunk> chunks;
  std::vector<Range> family_chunks;

  /// Each of those, so many times over.
  [[nodiscard]] std::vector<Range> repeated_chunks(int times) const;
};

}  // namespace pliant
