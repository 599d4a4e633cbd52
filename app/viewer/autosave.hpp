#pragma once

#include "engine/play/timeline.hpp"

namespace pliant {

/// Keeps a run that is about to end as a replay in the user's state folder, and says so on standard error.
/// The oldest there make room. A failure is only a warning.
void autosave(const Timeline& timeline) noexcept;

}  // namespace pliant
