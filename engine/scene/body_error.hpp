#pragma once

#include <fmt/core.h>

#include "engine/error.hpp"
#include "engine/scene/description.hpp"

namespace pliant {

/// The same fault, with the name of the body that has it.
inline InputError body_error(const BodyDescription& body, const InputError& error) {
  return InputError{fmt::format("body '{}': {}", body.name, error.what())};
}

}  // namespace pliant
