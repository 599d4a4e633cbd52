#pragma once

#include <filesystem>

#include "engine/mesh/surface.hpp"

namespace pliant {

/// All the meshes of a .gltf, .glb or .fbx file, where its nodes put them and in the bind pose, in metres
/// with y up. It has a Character if the file has bones or clips. Throws InputError, which names the file.
PolygonMesh read_assimp(const std::filesystem::path& path);

}  // namespace pliant
