#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/solver/command.hpp"

namespace pliant {

/// A scene, and all that was done to it.
struct Replay {
  struct Cue {
    long frame = 0;  ///< How many steps come before it.
    Command command;

    bool operator==(const Cue&) const = default;
  };

  SceneDescription scene;
  std::vector<Cue> cues{};  ///< In the order in which they were given.
  long frames = 0;
  std::map<long, CameraDescription> cameras{};  ///< Each from its frame on.
  /// Whether cues bring PD cloth its modes, as in the viewer. Otherwise the simulation waits for them.
  bool modes_are_cued = false;
  std::string device{};       ///< On which it was recorded. Bits differ between kinds.
  std::string fingerprint{};  ///< Of the positions after the last frame. Empty if unknown.

  bool operator==(const Replay&) const = default;
};

}  // namespace pliant
