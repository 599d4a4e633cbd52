#pragma once

#include <filesystem>
#include <string>

#include "engine/scene/description.hpp"

namespace pliant {

/// One [[body]] table and those within it, for a scene file in `directory`.
std::string body_text(const BodyDescription& body, const std::filesystem::path& directory);

}  // namespace pliant
