#include "engine/export/write_obj.hpp"

#include <fmt/compile.h>

#include "engine/output_files.hpp"

namespace pliant {
namespace {

fmt::memory_buffer obj_text(const OutputSurface& surface, std::span<const glm::dvec3> positions) {
  fmt::memory_buffer text;
  const fmt::appender out(text);
  for (const glm::dvec3& point : positions) {
    fmt::format_to(out, FMT_COMPILE("v {} {} {}\n"), point.x, point.y, point.z);
  }
  for (const glm::dvec2& uv : surface.uvs) fmt::format_to(out, FMT_COMPILE("vt {} {}\n"), uv.x, uv.y);

  auto corner = surface.corners.begin();
  for (const int size : surface.face_sizes) {
    text.push_back('f');
    for (int i = 0; i < size; ++i, ++corner) {
      fmt::format_to(out, FMT_COMPILE(" {}"), corner->vertex + 1);
      if (corner->uv >= 0) fmt::format_to(out, FMT_COMPILE("/{}"), corner->uv + 1);
    }
    text.push_back('\n');
  }
  return text;
}

}  // namespace

void write_obj(const std::filesystem::path& path, const BodyMesh& mesh,
               std::span<const glm::dvec3> body_positions) {
  const fmt::memory_buffer text = obj_text(mesh.output, output_positions(mesh, body_positions));
  write_whole(path, {text.data(), text.size()});
}

}  // namespace pliant
