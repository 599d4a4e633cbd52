#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/solver/state.hpp"

namespace pliant {

/// A scene's run, without any commands, at one frame. docs/export.md describes the file.
struct Checkpoint {
  std::string scene;  ///< A digest of all in the scene that affects its motion.
  long frame = 0;
  State state;                  ///< From which any build can go on.
  std::string build;            ///< A digest of the engine, and the name of the device.
  std::vector<std::byte> bits;  ///< From which that build goes on exactly.
  std::string log{};            ///< Whatever the program keeps of the frames so far.
};

/// The file appears whole or not at all. Throws std::system_error.
void write_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint);

/// Throws InputError if it is damaged, of a later version, or no checkpoint.
Checkpoint read_checkpoint(const std::filesystem::path& path);

struct Model;

/// It does not depend on where mesh files are, nor on the scene's name, length or camera.
std::string scene_digest(const Model& model);

/// Of the library that is loaded, which differs between instruction sets too.
const std::string& engine_digest();

}  // namespace pliant
