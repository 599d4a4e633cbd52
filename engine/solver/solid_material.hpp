#pragma once

#include "engine/material/slopes.hpp"
#include "engine/scene/model.hpp"

namespace pliant {

/// A solid's constants as the solvers want them.
struct SolidMaterial {
  explicit SolidMaterial(const MaterialDescription& material, double damping = 0)
      : model(material.model),
        lame(lame_parameters(material.young, material.poisson)),
        viscosity(static_cast<float>(damping * lame.mu)) {}

  /// At rest. ARAP does not resist a change of volume.
  [[nodiscard]] float linear_lambda() const { return model == MaterialModel::arap ? 0 : lame.lambda; }

  MaterialModel model;
  Lame lame;
  float viscosity;  ///< Pa·s.
};

}  // namespace pliant
