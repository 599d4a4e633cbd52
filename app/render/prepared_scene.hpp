#pragma once

#include <memory>

#include "app/render/pick_patches.hpp"

namespace pliant {

/// A model, with all that drawing it needs and that never changes. Any thread may make one.
struct PreparedScene {
  explicit PreparedScene(std::shared_ptr<const Model> of, const std::optional<Cut>& with_cut = std::nullopt)
      : model(std::move(of)),
        cut(with_cut),
        shading(build_shading_mesh(*model, cut)),
        patches(shading.embedded.empty() ? PickPatches(*model, shading)
                                         : PickPatches(*model, build_shading_mesh(*model, cut, false))) {}

  std::shared_ptr<const Model> model;
  std::optional<Cut> cut;
  ShadingMesh shading;
  PickPatches patches;
};

}  // namespace pliant
