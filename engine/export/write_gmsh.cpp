#include "engine/export/write_gmsh.hpp"

#include <fmt/format.h>

#include "engine/output_files.hpp"

namespace pliant {

void write_gmsh(const std::filesystem::path& path, const BodyMesh& solid) {
  fmt::memory_buffer text;
  const fmt::appender out(text);
  fmt::format_to(out, "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n{}\n", solid.positions.size());
  int number = 0;
  for (const glm::dvec3& point : solid.positions)
    fmt::format_to(out, "{} {} {} {}\n", ++number, point.x, point.y, point.z);
  fmt::format_to(out, "$EndNodes\n$Elements\n{}\n", solid.tets.size());
  number = 0;
  // Type 4 is a tet. Its two tags are its physical and its elementary entity.
  for (const glm::ivec4& tet : solid.tets)
    fmt::format_to(out, "{} 4 2 1 1 {} {} {} {}\n", ++number, tet.x + 1, tet.y + 1, tet.z + 1, tet.w + 1);
  fmt::format_to(out, "$EndElements\n");
  write_whole(path, {text.data(), text.size()});
}

}  // namespace pliant
