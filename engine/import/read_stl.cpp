#include <fmt/core.h>

#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/container_hash/hash.hpp>
#include <cstdint>
#include <fstream>
#include <unordered_map>
#include <utility>

#include "engine/import/mesh_stream.hpp"
#include "engine/import/read_surface.hpp"
#include "engine/output_files.hpp"

namespace pliant {
namespace {

constexpr std::size_t header_bytes = 80;
constexpr std::size_t facet_bytes = 50;

constexpr std::size_t counted_header_bytes = header_bytes + sizeof(std::uint32_t);

/// Whether a file of `size` bytes, which starts with `head`, is as long as the count of facets there says.
bool fits_its_count(std::string_view head, std::uintmax_t size) {
  return head.size() >= counted_header_bytes &&
         from_bytes<std::uint32_t>(head.substr(header_bytes, sizeof(std::uint32_t))).front() ==
             (size - counted_header_bytes) / facet_bytes;
}

/// Too many binary facets are a gigabyte, which need not be read.
void check_facet_count(const std::filesystem::path& path) {
  std::error_code unreadable;
  const std::uintmax_t size = file_size(path, unreadable);
  std::string head(counted_header_bytes, ' ');
  if (unreadable || !std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head))) return;
  if (fits_its_count(head, size)) check_triangles_of_file(path, (size - counted_header_bytes) / facet_bytes);
}

class StlReader {
 public:
  explicit StlReader(const std::filesystem::path& path) : file_(path) {}

  /// Many binary files start with "solid" too. One that is damaged still shows by a zero byte in its count,
  /// short of 16 million facets.
  PolygonMesh read() && {
    const std::string_view bytes = file_.unread();
    const bool utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    if (fits_its_count(bytes, bytes.size()) ||
        (!utf16 && bytes.size() > header_bytes && bytes.substr(header_bytes, 4).contains('\0'))) {
      read_binary();
    } else {
      read_text();
    }
    return std::move(mesh_);
  }

 private:
  void read_binary() {
    file_.read_binary(std::endian::little);
    file_.skip(header_bytes);
    file_.begin_row("the count");
    const long facets = file_.whole(Scalar::uint32, "the count of facets");
    if (file_.unread().size() / facet_bytes != static_cast<std::size_t>(facets)) {
      file_.refuse_file(fmt::format(
          "its header says {} facets, and it has room for {}; it is damaged, so copy or export it again",
          facets, file_.unread().size() / facet_bytes));
    }
    for (long facet = 0; facet < facets; ++facet) {
      file_.skip(3 * sizeof(float));  // The normal.
      for (int corner = 0; corner < 3; ++corner) read_corner();
      file_.skip(2);
      mesh_.faces.face_sizes.push_back(3);
    }
  }

  void read_text() {
    int corners = 0;
    bool ended = true;
    for (const Words* words = &file_.next_line(); !words->empty(); words = &file_.next_line()) {
      const auto is = [&](const char* keyword) { return boost::iequals(words->front(), keyword); };
      ended = is("endsolid") || is("end");
      if (is("vertex")) {
        file_.read_words_from(1);
        read_corner();
        file_.end_row();
        ++corners;
      } else if (is("endloop")) {
        if (corners < 3)
          file_.refuse(fmt::format("this facet has {} vertices, and needs 3; complete it", corners));
        mesh_.faces.face_sizes.push_back(std::exchange(corners, 0));
      } else if (corners > 0) {
        file_.refuse(fmt::format("{} comes where \"vertex\" or \"endloop\" is due; correct it",
                                 quoted_word(words->front())));
      } else if (!ended && !is("solid") && !is("facet") && !is("outer") && !is("endfacet") && !is("color")) {
        file_.refuse(fmt::format("{} is no word of an STL file; correct it, or export the mesh again",
                                 quoted_word(words->front())));
      }
    }
    if (!ended) file_.refuse("the file ends within a solid; it was cut short, so copy or export it again");
  }

  void read_corner() {
    std::array<double, 3> point{};
    for (double& coordinate : point) coordinate = file_.number(Scalar::float32);
    const auto [entry, is_new] = numbers_.try_emplace(point, mesh_.positions.size());
    if (is_new) mesh_.positions.emplace_back(point[0], point[1], point[2]);
    mesh_.faces.corners.push_back({entry->second});
  }

  MeshStream file_;
  PolygonMesh mesh_;
  std::unordered_map<std::array<double, 3>, int, boost::hash<std::array<double, 3>>> numbers_;
};

}  // namespace

PolygonMesh read_stl(const std::filesystem::path& path) {
  check_facet_count(path);
  return StlReader(path).read();
}

}  // namespace pliant
