#pragma once

#include "engine/scene/model.hpp"

namespace pliant {

/// Whether a body is drawn see-through. Every collider is, unless it comes from a file, is bulky, and has no
/// soft body inside it. That is most likely a figure, whose face and clothes read wrongly through glass.
bool is_glass(const Model& model, int body);

}  // namespace pliant
