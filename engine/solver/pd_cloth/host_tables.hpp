#pragma once

#include <vector>

#include "engine/solver/pd_cloth/load_kernels.hpp"
#include "engine/solver/pd_cloth/preconditioner_kernels.hpp"

// What the host prepares for PD cloth's kernels.
namespace pliant {

std::vector<VertexStiffness> vertex_stiffnesses(const Model& model, const Layout& layout);

/// By body, Pa.
std::vector<float> rest_pressures(const Model& model);

/// `origin` is the place in the gusts that has reached the Layout's origin.
Wind wind_at(const AirSettings& air, const glm::dvec3& origin);

}  // namespace pliant
