#include "engine/scene/find_ties.hpp"

#include <algorithm>
#include <limits>

#include "engine/mesh/measure.hpp"

namespace pliant {
namespace {

/// Of a joint's flesh, by volume. A thinner core could spin about its bone.
constexpr double tied_share = 1.0 / 3;
/// Where it has that many vertices. Fewer could not turn a paw against the flesh of its ankle.
constexpr int least_ties = 24;

double distance_to_bone(const glm::dvec3& point, const glm::dvec3& joint, const glm::dvec3& end) {
  const glm::dvec3 bone = end - joint;
  const double length2 = glm::dot(bone, bone);
  const double along = length2 > 0 ? std::clamp(glm::dot(point - joint, bone) / length2, 0.0, 1.0) : 0;
  return glm::distance(point, joint + along * bone);
}

}  // namespace

std::vector<Skinning::Tie> find_ties(const BodyMesh& solid, const SkinWeights& weights,
                                     std::span<const glm::dvec3> joints, std::span<const int> parents) {
  std::vector<std::vector<int>> flesh(joints.size());
  for (int vertex = 0; vertex < std::ssize(weights); ++vertex)
    flesh[std::ranges::max(weights[vertex], {}, &Influence::weight).joint].push_back(vertex);
  std::vector<std::vector<glm::dvec3>> ends(joints.size());
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    if (parents[joint] >= 0 && !flesh[joint].empty()) ends[parents[joint]].push_back(joints[joint]);
  }

  const std::vector<double> volumes = vertex_sizes(solid);
  std::vector<Skinning::Tie> ties;
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    if (flesh[joint].empty()) continue;
    glm::dvec4 moment(0);
    for (const int vertex : flesh[joint]) moment += volumes[vertex] * glm::dvec4(solid.positions[vertex], 1);
    // Files give the last bone of a chain no end. It is taken to run through the middle of its flesh.
    if (ends[joint].empty()) ends[joint].push_back(2.0 * glm::dvec3(moment) / moment.w - joints[joint]);

    std::ranges::stable_sort(flesh[joint], {}, [&](int vertex) {
      double least = std::numeric_limits<double>::infinity();
      for (const glm::dvec3& end : ends[joint])
        least = std::min(least, distance_to_bone(solid.positions[vertex], joints[joint], end));
      return least;
    });
    double tied = 0;
    int count = 0;
    for (const int vertex : flesh[joint]) {
      if (count++ >= least_ties && tied >= tied_share * moment.w) break;
      ties.push_back({vertex, volumes[vertex]});
      tied += volumes[vertex];
    }
  }
  return ties;
}

}  // namespace pliant
