#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/play/replay.hpp"

// The .replay format, which docs/replays.md describes.
namespace pliant {

/// The text of a replay file in `directory`.
std::string replay_text(const Replay& replay, const std::filesystem::path& directory);

/// `source` is a .replay file, or anything that load_scene() takes, which becomes a replay without cues. The
/// overrides win over the scene and over every later change to it. Throws InputError.
Replay load_replay(const std::string& source, const std::vector<std::string>& overrides = {});

bool is_replay_file(const std::filesystem::path& path);

/// That which this build writes, and the latest that it reads.
inline constexpr int replay_version = 1;

}  // namespace pliant
