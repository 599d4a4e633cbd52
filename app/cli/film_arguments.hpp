#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <string>

// Each reads the value of one option, or throws InputError.
namespace pliant {

std::filesystem::path video_argument(const std::string& file);
std::filesystem::path image_argument(const std::string& file);
glm::ivec2 size_argument(const std::string& text);
float paint_max_argument(const std::string& text);

}  // namespace pliant
