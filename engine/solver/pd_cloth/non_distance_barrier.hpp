#pragma once

#include "engine/solver/pd_cloth/preconditioner_kernels.hpp"

namespace pliant {

/// The paper's barrier. A contact pulls its two sides d̂ apart with the weight k·2ᵃ, where k follows the
/// diagonal of its softest vertex, and the age a counts the iterations that partial CCD has found it
/// colliding since it was last open. Contact::status holds 2ᵃ as the hardness.
struct AgeContacts : OverClusters {
  Span<VertexStiffness> stiffnesses;
  bool moved;

  /// Partial CCD: whether some vector between the primitives has turned round since the start of the step.
  /// Three fixed samples alone miss most collisions, so it also tries the closest points.
  [[nodiscard]] PLIANT_FN bool collides(const Contact& contact, float gap) const {
    if (gap < contact.law.x / 4) return true;
    const PairGeometry<float> motion =
        pair_geometry(contact.status.w, v.vertices.move,
                      [&](int /*lane*/) PLIANT_LAMBDA -> const Int4& { return contact.vertices; });
    const PairGeometry<float> start{xyz(contact.origin), xyz(contact.u), xyz(contact.v), motion.edges};
    const auto turned = [&](float s, float t) PLIANT_LAMBDA {
      return dot(start.at(s, t), start.at(s, t) + motion.at(s, t)) <= 0;
    };
    return turned(1.0F / 6, 1.0F / 6) || turned(2.0F / 3, 1.0F / 6) || turned(1.0F / 6, 2.0F / 3);
  }

  PLIANT_FN void operator()(int /*cluster*/, int item) const {
    constexpr float hardest = 1 << 16;
    constexpr float elastic_share = 0.01F;  // With more, resting contacts chatter, and friction slips.
    Contact& contact = v.contacts.contacts[item];
    const ContactLanes<float> lanes(v.contacts.contacts, {item, item});
    const float gap = lanes.gap(lanes.relative(v.vertices.move));
    const float reach = contact.law.x;
    if (gap >= reach) {
      contact.status.x = 1;
    } else if (moved && collides(contact, gap)) {
      contact.status.x = min(2 * contact.status.x, hardest);
    }
    float diagonal = huge;
    for (int corner = 0; corner < 4; ++corner) {
      const int vertex = contact.vertices[corner];
      if (vertex < stiffnesses.size)
        diagonal = min(diagonal, v.vertices.freedom[vertex].w +
                                     square(v.cloth.time_step) * stiffnesses[vertex].elastic * elastic_share);
    }
    if (contact.law.y > 0) contact.law.y = contact.status.x * diagonal * reach;
    contact.law.z = -reach;
  }
};

}  // namespace pliant
