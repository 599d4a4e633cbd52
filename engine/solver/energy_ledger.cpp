#include "engine/solver/energy_ledger.hpp"

#include <algorithm>

#include "engine/compute/real.hpp"

namespace pliant {

// An energy density is a difference of terms as large as the modulus.
EnergyLedger::EnergyLedger(const Layout& layout) {
  for (int vertex = 0; vertex < layout.soft_vertices(); ++vertex) {
    const double edge = layout.bodies[layout.body_of[vertex]].scale.edge;
    elastic_rounding_ += epsilon / 8 * layout.stiffnesses[vertex] * edge * edge;
  }
}

void EnergyLedger::open(const std::optional<Energies>& start) {
  held_ = start ? start->held() : -1;
  spare_ = 0;
}

bool EnergyLedger::is_overdrawn(const Energies& now) const {
  return held_ >= 0 && gain(now) > spare_ + rounding(now);
}

void EnergyLedger::book(const Energies& now, bool driven) {
  const double held = now.held();
  // What drove the scene may have left as much again in its springs.
  const double least = driven || held_ < 0 ? held : -rounding(now);
  spare_ = std::max(held_ < 0 ? 0 : spare_ - gain(now), least);
  held_ = held;
}

double EnergyLedger::gain(const Energies& now) const { return now.held() - now.fallen - held_; }

double EnergyLedger::rounding(const Energies& now) const {
  return elastic_rounding_ + 64 * epsilon * now.kinetic;
}

}  // namespace pliant
