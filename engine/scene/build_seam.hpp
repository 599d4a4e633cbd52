#pragma once

#include "engine/scene/model.hpp"

namespace pliant {

/// Ties each border vertex in the seam's region to the point as far along the other border, as a fraction of
/// its length: the ends meet, and the longer border gathers evenly. Throws InputError.
Binding build_seam(const Model& model, int body, const SeamDescription& description);

}  // namespace pliant
