#include <fmt/core.h>

#include "engine/import/mesh_stream.hpp"
#include "engine/import/read_surface.hpp"

namespace pliant {

// The keyword's prefixes tell what follows a vertex's coordinates: N a normal, C a colour, and ST, last, a
// UV.
PolygonMesh read_off(const std::filesystem::path& path) {
  constexpr Scalar text = Scalar::float64;
  MeshStream file(path);
  const Words keyword = file.next_line();
  const std::size_t at = keyword.empty() ? std::string_view::npos : keyword[0].find("OFF");
  const std::string_view prefix = at == std::string_view::npos ? "?" : keyword[0].substr(0, at);
  if (prefix.find_first_not_of("STCN") != std::string_view::npos ||
      (keyword.size() > 1 && keyword[1] == "BINARY"))
    file.refuse(
        "it does not start with \"OFF\", as the text of a three-dimensional OFF file does; export it again");

  // The counts may share that line, even without a space, as in ModelNet's "OFF490 518 0".
  const std::optional<int> joined = parse_number<int>(keyword[0].substr(at + 3));
  file.read_words_from(1);
  if (file.words_left() == 0) file.begin_row("the counts");
  const long vertices = joined ? *joined : file.count(text, "the count of vertices");
  const long faces = file.count(text, "the count of faces");
  check_triangles_of_file(path, faces);

  PolygonMesh mesh;
  std::size_t width = 0;
  for (long vertex = 0; vertex < vertices; ++vertex) {
    file.begin_row("a vertex");
    if (vertex > 0 && file.words_left() != width)
      file.refuse(fmt::format(
          "this vertex has {} numbers, and those before it {}; correct it, or the count of vertices",
          file.words_left(), width));
    width = file.words_left();
    mesh.positions.push_back({file.number(text), file.number(text), file.number(text)});
    if (!prefix.starts_with("ST")) continue;
    file.read_words_from(std::max<std::size_t>(width - 2, 3));
    mesh.faces.uvs.push_back({file.number(text), file.number(text)});
  }
  for (long face = 0; face < faces; ++face) {
    file.begin_row("a face");
    const auto size = static_cast<int>(
        file.whole(text, "the count of corners", static_cast<double>(file.words_left() - 1)));
    if (size < 3) continue;  // A point or a line.
    for (int corner = 0; corner < size; ++corner) {
      const auto vertex =
          static_cast<int>(file.whole(text, "a vertex's number", static_cast<double>(vertices - 1)));
      mesh.faces.corners.push_back({vertex, mesh.faces.uvs.empty() ? -1 : vertex});
    }
    mesh.faces.face_sizes.push_back(size);
  }
  if (!file.next_line().empty())
    file.refuse(fmt::format("the header says {} faces, but more follows; correct the count", faces));
  return mesh;
}

}  // namespace pliant
