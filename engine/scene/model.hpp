#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/mesh/body_mesh.hpp"
#include "engine/progress.hpp"
#include "engine/scene/description.hpp"

namespace pliant {

struct Rig;
struct Skinning;

struct Body {
  BodyMesh mesh;                     ///< At rest, in world space.
  std::vector<glm::dvec3> unplaced;  ///< Its positions before it was scaled, turned and moved.
  int first_vertex = 0;              ///< Of this body, in any array that covers the whole scene.
  double mass = 0;                   ///< kg; 0 for a collider.
  double lift = 0;                   ///< m that it was raised, for a cage to clear the ground.
  double let_out = 0;                ///< The most that a vertex moved to clear its wearer, m.
  std::vector<float> stiffening;     ///< By tet: its Young's modulus over the material's. Empty: all 1.

  std::vector<glm::dvec3> warps;  ///< By triangle of cloth: a unit vector in its plane. Else empty.

  /// Both are null unless its file has a skeleton or an animation. See engine/rig/rig.hpp.
  std::shared_ptr<const Rig> rig;
  std::shared_ptr<const Skinning> skin;

  [[nodiscard]] bool is_cloth() const { return !warps.empty(); }
  /// Whether a solver moves it: it is a solid or cloth.
  [[nodiscard]] bool is_soft() const { return !mesh.tets.empty() || is_cloth(); }

  [[nodiscard]] float stiffening_of(std::size_t tet) const {
    return stiffening.empty() ? 1 : stiffening[tet];
  }
};

struct Handle {
  int body = 0;
  HandleDescription description;
  std::vector<int> vertices;  ///< Indices within the body; never empty.
  glm::dvec3 pivot{0};        ///< What they turn about.
};

/// Springs from a soft body's vertices to points that move with another body or, for a seam, perhaps its own.
struct Binding {
  struct Spring {
    int vertex = 0;         ///< Within the body.
    glm::ivec4 anchors{0};  ///< Within the target.
    glm::dvec4 weights{0};  ///< They add up to one. Except in a seam, the point starts at the vertex.
  };
  int body = 0;
  int target = 0;
  std::optional<double> stiffness;  ///< See BindingDescription.
  bool embedded = false;            ///< Whether the two start inside each other, as a bone does in flesh.
  std::vector<Spring> springs;      ///< Never empty.
  /// For a seam, whose points start away from their vertices: the seconds in which they are drawn together.
  std::optional<double> closing_time;
};

/// The part of a simulation that never changes. `bodies` is in the order of `description.bodies`.
struct Model {
  SceneDescription description;
  std::vector<Body> bodies;
  std::vector<Handle> handles;
  std::vector<Binding> bindings;
  int vertex_count = 0;

  /// Every body's vertices in turn.
  [[nodiscard]] std::vector<glm::dvec3> positions() const;
  /// The description's own, and what had to be repaired in the meshes: a sentence for each body that has any.
  [[nodiscard]] std::vector<std::string> notes() const;
  /// Its index, or the number of bodies if there is none.
  [[nodiscard]] int body_called(const std::string& name) const;
};

/// A vertex this far outside a region, as a fraction of the body's size, is there by rounding.
inline constexpr double region_slack = 1e-9;

/// Reads, generates, fills and places every body, and finds the vertices of handles, bindings and seams.
/// Meshes that `lender` has are taken from there. Throws InputError.
Model build_model(SceneDescription description, const Model* lender = nullptr, const Progress& progress = {});

/// Whether it has every mesh of this scene.
bool can_lend_all(const Model& lender, const SceneDescription& description);

}  // namespace pliant
