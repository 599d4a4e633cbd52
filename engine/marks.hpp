#pragma once

#include <glm/vec3.hpp>
#include <vector>

namespace pliant {

/// What commands have left in a scene.
struct Marks {
  struct Pinned {
    int id = 0;
    int body = 0;
    glm::dvec3 point{0};
    double radius = 0;          ///< m
    std::vector<int> vertices;  ///< Within the body.
    glm::dvec3 move{0};         ///< Of their centre, from where it is at rest.
    int nearest = 0;            ///< The vertex at `point`.
    glm::dvec3 offset{0};       ///< Of `point` from it, when the pin was made.
  };

  std::vector<Pinned> pins;
  std::vector<glm::dvec3> shifts;  ///< By body: how far a collider has been dragged.
  int balls = 0;                   ///< Those thrown in, which are the model's last bodies.
};

}  // namespace pliant
