#pragma once

#include "engine/scene/model.hpp"

namespace pliant {

/// Lets a cloth body out round its wearer, with its threads and its mass. It takes the shape from `lender`,
/// if that has fitted the same garment to the same wearer.
void dress(Model& model, int garment, const Model* lender);

}  // namespace pliant
