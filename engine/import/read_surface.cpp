#include "engine/import/read_surface.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <map>

#include "engine/error.hpp"
#include "engine/import/read_assimp.hpp"
#include "engine/import/read_obj.hpp"

namespace pliant {

bool states_its_unit(const std::filesystem::path& path) {
  const std::string extension = boost::to_lower_copy(path.extension().string());
  return extension == ".gltf" || extension == ".glb" || extension == ".fbx";
}

void check_triangles_of_file(const std::filesystem::path& path, std::size_t count) {
  if (count <= max_triangles) return;
  throw InputError(fmt::format("{}: it has {} triangles or more, and the limit is {}; export a coarser mesh",
                               path.string(), count, max_triangles));
}

PolygonMesh read_surface(const std::filesystem::path& path) {
  static const std::map<std::string, PolygonMesh (*)(const std::filesystem::path&)> readers{
      {".fbx", read_assimp}, {".glb", read_assimp}, {".gltf", read_assimp}, {".obj", read_obj},
      {".off", read_off},    {".ply", read_ply},    {".stl", read_stl}};
  const auto reader = readers.find(boost::to_lower_copy(path.extension().string()));
  if (reader == readers.end()) {
    std::string known;
    for (const auto& [extension, read] : readers) known += extension + ", ";
    throw InputError(
        fmt::format("{}: the extension tells a mesh's format, and must be {}.msh, .node or .ele; rename it, "
                    "or export it as OBJ",
                    path.string(), known));
  }
  PolygonMesh mesh = reader->second(path);
  if (mesh.faces.face_sizes.empty())
    throw InputError(fmt::format(
        "{}: it has no faces, as a cloud of points has none; export it as a polygon mesh", path.string()));
  check_triangles_of_file(path, mesh.faces.corners.size() - 2 * mesh.faces.face_sizes.size());
  return mesh;
}

}  // namespace pliant
