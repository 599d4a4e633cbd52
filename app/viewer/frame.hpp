#pragma once

#include <memory>

#include "app/render/insight.hpp"
#include "app/render/prepared_scene.hpp"
#include "engine/marks.hpp"

namespace pliant {

/// What the window wants to know of each frame, beyond its positions.
struct Inquiry {
  Look look;
  bool stage_times = false;  ///< Timing them slows a GPU down.

  bool operator==(const Inquiry&) const = default;
};

/// One step, for plots.
struct Sample {
  long frame = 0;
  StepReport report;
  std::vector<StageTime> stages;  ///< Labelled by stage, as "elastic". Empty unless they were inquired after.
  bool lacked_modes = false;
};

/// What the simulation hands to the window.
struct Frame {
  int run =
      0;  ///< Rises with each start from time 0, by opening, reloading or resetting. 0 before the first.
  /// Null before the first run. It changes with the bodies, and also includes thrown balls.
  std::shared_ptr<const PreparedScene> scene;
  long index = 0;  ///< Steps since time 0.
  long last_index =
      0;  ///< Of the history. Up to there, playing repeats what was done, until a command is given.

  Buffer<Float4> positions;  ///< In the device's memory.
  /// The same, or empty once the window has said that it reads the device. The simulation's thread makes this
  /// copy, as any other would have to wait for the next step's kernels.
  std::vector<Float4> host_positions;
  Insight insight;
  Marks marks;

  StepReport report;  ///< All zero at time 0.
  Settings settings;
  TypicalContact typical_contact;
  bool lacks_modes = false;  ///< See Simulation.
  /// Where bodies overlap, if the scene cannot start for that. It is then only shown, for the user to mend.
  std::optional<glm::dvec3> overlap;
  long edits = 0;  ///< The number of the last edit that has been made, refused or dropped.

  [[nodiscard]] const Model& model() const { return *scene->model; }
};

}  // namespace pliant
