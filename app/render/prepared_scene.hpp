#pragma once

#include <memory>

#include "app/render/shading_mesh.hpp"

namespace pliant {

/// A model, with all that drawing it needs and that never changes. Any thread may make one.
struct PreparedScene {
  explicit PreparedScene(std::shared_ptr<const Model> of)
      : model(std::move(of)), shading(build_shading_mesh(*model)) {}

  std::shared_ptr<const Model> model;
  ShadingMesh shading;
};

}  // namespace pliant
