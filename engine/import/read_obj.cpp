#include "engine/import/read_obj.hpp"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <iterator>
#include <span>
#include <sstream>
#include <utility>

#include "engine/error.hpp"
#include "engine/import/obj_syntax.hpp"
#include "engine/import/read_surface.hpp"
#include "engine/import/words.hpp"

namespace pliant {
namespace {

/// Takes tinyobjloader's callbacks, which pass polygons whole and indices as they are written.
struct ObjBuilder {
  std::string file_name;
  std::vector<int> face_lines;
  PolygonMesh mesh;

  [[noreturn]] void refuse_index(std::size_t face, std::string_view what, int written,
                                 std::size_t count) const {
    throw InputError(
        fmt::format("{}:{}: this face uses {} {}, but there are {}, numbered from 1; correct it, or "
                    "export the mesh again",
                    file_name, face_lines[face], what, written, count));
  }

  /// A negative index counts back from the last that was read. A positive one may look ahead.
  [[nodiscard]] int from_zero(int written, std::string_view what, std::size_t count) const {
    const int index = written > 0 ? written - 1 : static_cast<int>(count) + written;
    if (written == 0 || index < 0) refuse_index(mesh.faces.face_sizes.size(), what, written, count);
    return index;
  }

  void add_face(std::span<const tinyobj::index_t> corners) {
    for (const tinyobj::index_t& corner : corners) {
      const int uv = corner.texcoord_index;
      mesh.faces.corners.push_back({from_zero(corner.vertex_index, "vertex", mesh.positions.size()),
                                    uv == 0 ? -1 : from_zero(uv, "UV", mesh.faces.uvs.size())});
    }
    mesh.faces.face_sizes.push_back(static_cast<int>(corners.size()));
  }

  void check_indices_ahead() {
    OutputSurface& faces = mesh.faces;
    auto corner = faces.corners.begin();
    for (std::size_t face = 0; face < faces.face_sizes.size(); ++face) {
      for (int i = 0; i < faces.face_sizes[face]; ++i, ++corner) {
        if (faces.uvs.empty()) corner->uv = -1;  // Some exporters number UVs that they never write.
        if (corner->vertex >= std::ssize(mesh.positions)) {
          refuse_index(face, "vertex", corner->vertex + 1, mesh.positions.size());
        }
        if (corner->uv >= std::ssize(faces.uvs)) refuse_index(face, "UV", corner->uv + 1, faces.uvs.size());
      }
    }
  }
};

tinyobj::callback_t builder_callbacks() {
  tinyobj::callback_t callbacks;
  callbacks.vertex_cb = [](void* builder, double x, double y, double z, double /*weight*/) {
    static_cast<ObjBuilder*>(builder)->mesh.positions.emplace_back(x, y, z);
  };
  callbacks.texcoord_cb = [](void* builder, double u, double v, double /*depth*/) {
    static_cast<ObjBuilder*>(builder)->mesh.faces.uvs.emplace_back(u, v);
  };
  callbacks.index_cb = [](void* builder, tinyobj::index_t* corners, int count) {
    static_cast<ObjBuilder*>(builder)->add_face({corners, corners + count});
  };
  return callbacks;
}

/// It misses those that are indented or follow a lone CR, but takes a fraction of the time of parsing.
std::size_t count_face_lines(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find("\nf ", at)) != std::string_view::npos; ++at) ++count;
  return count;
}

CheckedObj read_statements(const std::filesystem::path& path) {
  const std::string text = read_text_file(path);
  check_triangles_of_file(path, count_face_lines(text));
  return check_obj_syntax(text, path.string());
}

}  // namespace

PolygonMesh read_obj(const std::filesystem::path& path) {
  CheckedObj checked = read_statements(path);
  if (checked.face_lines.empty()) {
    throw InputError(
        fmt::format("{}: it has no faces (`f` lines); export it as a polygon mesh", path.string()));
  }

  ObjBuilder builder{path.string(), std::move(checked.face_lines), {}};
  std::istringstream statements(std::move(checked.text));
  tinyobj::LoadObjWithCallback(statements, builder_callbacks(), &builder);
  builder.check_indices_ahead();
  return std::move(builder.mesh);
}

}  // namespace pliant
