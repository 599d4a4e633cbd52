#pragma once

#include <filesystem>

#include "engine/play/timeline.hpp"

namespace pliant {

/// Keeps a run that is about to end as a replay in the user's state folder, and says so on standard error.
/// The oldest there make room. Returns the file. A failure is only a warning, and gives none.
std::filesystem::path autosave(const Timeline& timeline) noexcept;

}  // namespace pliant
