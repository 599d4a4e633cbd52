#pragma once

#include <memory>

#include "app/render/prepared_scene.hpp"
#include "engine/simulation.hpp"

namespace pliant {

/// One life of a scene, from time 0 until it is reset or replaced.
struct Run {
  std::shared_ptr<const PreparedScene> scene;
  Settings first_settings;
};

/// What the simulation hands to the window.
struct Frame {
  std::shared_ptr<const Run> run;  ///< Null until a scene has started.
  Buffer<Float4> positions;        ///< In the device's memory.
  /// The same, or empty once the window has said that it reads the device. The simulation's thread makes this
  /// copy, as any other would have to wait for the next step's kernels.
  std::vector<Float4> host_positions;
  StepReport report;  ///< All zero at time 0.
  Settings settings;  ///< Those in force. Its solver is never out of date.
  TypicalContact typical_contact;
  bool lacks_modes = false;  ///< See Simulation. Never out of date either.
};

}  // namespace pliant
