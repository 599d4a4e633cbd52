#pragma once

#include <functional>
#include <memory>

#include "app/viewer/player/player.hpp"

namespace pliant {

/// Opens the sandbox on `first` and returns the exit status once its window is closed, or `interrupted`.
/// Throws InputError if that scene cannot be built, and std::runtime_error if no window can be opened.
int run_viewer(Source first, std::shared_ptr<Device> device, const std::function<bool()>& interrupted);

}  // namespace pliant
