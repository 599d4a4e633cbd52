#pragma once

#include <string_view>

namespace pliant {

/// The bytes of a font or thumbnail that is built into the program. Empty if there is none of that name.
std::string_view asset(std::string_view file_name);

}  // namespace pliant
