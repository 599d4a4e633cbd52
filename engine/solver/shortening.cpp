#include "engine/solver/shortening.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <glm/vec4.hpp>

#include "engine/error.hpp"
#include "engine/solver/islands.hpp"
#include "engine/solver/vertices.hpp"

namespace pliant {

namespace {

bool can_move(const Layout& layout, const Handles& handles, int body) {
  return layout.is_soft(body) || (body < layout.body_count() && handles.holds(body));
}

}  // namespace

Groups::Groups(const Layout& layout, const Handles& handles, const Findings& findings)
    : of_body(find_islands(findings.links, layout.body_count() + 1,
                           [&](int body) { return can_move(layout, handles, body); })),
      anchored(of_body.size()) {
  for_each_link(findings.links, layout.body_count() + 1, [&](int solid, int other) {
    if (!can_move(layout, handles, other)) anchored[of_body[solid]] = true;
  });
  for (int body = 0; body < layout.body_count(); ++body) {
    if (handles.holds(body)) anchored[of_body[body]] = true;
  }
}

void check_start(const Model& model, const Findings& findings) {
  std::vector<std::string> names;
  for (int body = 0; body < std::ssize(model.bodies); ++body) {
    if (findings.bodies[body].safe_until < 1) names.push_back(model.description.bodies[body].name);
  }
  if (findings.clear) return;
  throw InputError(
      fmt::format("surfaces of '{}' start closer than rounding allows for the size of their triangles; "
                  "move them apart, or give the larger more cells",
                  fmt::join(names, "' and '")));
}

PerBody<Float4> plan_shortening(const Layout& layout, const Handles& handles, const Findings& findings,
                                float BodyFindings::*until, std::span<const Float4> cluster_moves) {
  const Groups groups(layout, handles, findings);
  PerBody<float> shares(groups.of_body.size(), 1);
  for (int body = 0; body < layout.body_count(); ++body) {
    float& share = shares[groups.of_body[body]];
    if (can_move(layout, handles, body)) share = std::min(share, findings.bodies[body].*until);
  }
  PerBody<glm::dvec4> moments(shares.size(), glm::dvec4(0));
  for (int cluster = 0; cluster < std::ssize(cluster_moves); ++cluster) {
    const Float4 moment = cluster_moves[cluster];
    moments[groups.of_body[layout.clusters[cluster].body]] += glm::dvec4(to_dvec3(moment), moment.w);
  }

  PerBody<Float4> plan;
  for (const int group : groups.of_body)
    plan.push_back(to_float4(groups.free_mean(group, moments[group]), shares[group]));
  return plan;
}

}  // namespace pliant
