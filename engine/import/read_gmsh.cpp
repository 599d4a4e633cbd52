#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>

#include "engine/import/mesh_stream.hpp"
#include "engine/import/read_tet_files.hpp"
#include "engine/mesh/check_tets.hpp"

namespace pliant {
namespace {

using enum Scalar;

/// By element type, from 1.
constexpr auto node_counts = std::to_array({2,  3,  4,  4, 8,  6,  5,  3,  6,  9, 10, 27, 18, 14, 1, 8,
                                            20, 15, 13, 9, 10, 12, 15, 15, 21, 4, 5,  6,  20, 35, 56});
/// Of any order. The corners come first.
constexpr auto tet_types = std::to_array({4, 11, 29, 30, 31});
constexpr auto other_volume_types = std::to_array({5, 6, 7, 12, 13, 14, 17, 18, 19});

class GmshReader {
 public:
  explicit GmshReader(const std::filesystem::path& path) : file_(path) {}

  TetMesh read() && {
    for (Words words = file_.next_line(); !words.empty(); words = file_.next_line()) read_section(words[0]);
    if (mesh_.tets.empty())
      file_.refuse_file("it has no tets; mesh its volume, as with `gmsh -3`, or export its surface as STL");
    labels_.refuse = [&](long number, const std::string& fault) {
      file_.refuse_file(fmt::format("element {}: {}", number, fault));
    };
    check_faces(mesh_.tets, labels_);
    return std::move(mesh_);
  }

 private:
  void read_section(std::string_view name) {
    if (!name.starts_with('$') || (version_ == 0 && name != "$MeshFormat" && name != "$Comments"))
      file_.refuse(
          fmt::format("{} comes where a Gmsh file has a section, such as \"$MeshFormat\"; export it again",
                      quoted_word(name)));
    const std::string end = fmt::format("$End{}", name.substr(1));
    if (name == "$MeshFormat") {
      read_format();
    } else if (name == "$Nodes") {
      version_ == 2 ? read_nodes_2() : read_nodes_4();
    } else if (name == "$Elements") {
      version_ == 2 ? read_elements_2() : read_elements_4();
    } else {
      file_.skip(file_.unread().find(end));
    }
    if (const Words& words = file_.next_line(); words.empty() || words[0] != end)
      file_.refuse(fmt::format("{} is due here; correct the section's counts, or export the mesh again",
                               quoted_word(end)));
  }

  void read_format() {
    file_.next_line();
    const double version = file_.number(float64);
    if (version != 4.1 && (version < 2 || version >= 3))
      file_.refuse(
          fmt::format("its version is {}; save it as 2.2 or 4.1, as with `gmsh -format msh41`", version));
    version_ = static_cast<int>(version);
    const bool binary = file_.whole(int32, "the file's type", 1) == 1;
    size_ = version_ == 2 ? int32 : file_.whole(int32, "the size of a count") == 4 ? uint32 : uint64;
    if (!binary) return;
    // The integer 1 tells the byte order.
    file_.read_binary(file_.unread().starts_with('\1') ? std::endian::little : std::endian::big);
    file_.skip(4);
  }

  long read_count_line() {
    file_.next_line();
    return file_.count(int32, "the count");
  }

  void read_nodes_2() {
    for (long left = read_count_line(); left > 0; --left) {
      file_.begin_row("a node");
      name_node(mesh_.positions.size());
      read_position(0);
    }
  }

  void read_nodes_4() {
    for (long blocks = read_block_count(); blocks > 0; --blocks) {
      const auto [dimension, parametric, count] = read_block_header();
      for (long node = 0; node < count; ++node) {
        if (file_.is_binary() || file_.words_left() == 0) file_.begin_row("a node's number");
        name_node(mesh_.positions.size() + node);
      }
      for (long node = 0; node < count; ++node) {
        file_.begin_row("a node");
        read_position(parametric != 0 ? dimension : 0);
      }
    }
  }

  /// As text, each element says what in binary each run of them does.
  void read_elements_2() {
    for (long left = read_count_line(); left > 0;) {
      file_.begin_row("an element");
      const long first = file_.is_binary() ? 0 : file_.whole(int32, "an element's number");
      const long type = file_.whole(int32, "the type");
      const long run =
          file_.is_binary() ? file_.whole(int32, "the count of elements", static_cast<double>(left)) : 1;
      const long tags = file_.count(int32, "the count of tags");
      for (long item = 0; item < run; ++item, --left) {
        const long number = file_.is_binary() ? file_.whole(int32, "an element's number") : first;
        for (long tag = 0; tag < tags; ++tag) file_.skip_number(int32);
        read_element(number, type);
      }
    }
  }

  void read_elements_4() {
    for (long blocks = read_block_count(); blocks > 0; --blocks) {
      const auto [dimension, type, count] = read_block_header();
      for (long item = 0; item < count; ++item) {
        file_.begin_row("an element");
        read_element(file_.whole(size_, "an element's number"), type);
      }
    }
  }

  long read_block_count() {
    file_.begin_row("the counts");
    const long blocks = file_.count(size_, "the count of blocks");
    for (int other = 0; other < 3; ++other) file_.skip_number(size_);
    return blocks;
  }

  /// Its dimension, whether its nodes have parameters or what type its elements are, and how many there are.
  std::array<long, 3> read_block_header() {
    file_.begin_row("a block");
    const long dimension = file_.whole(int32, "the dimension", 3);
    file_.skip_number(int32);
    return {dimension, file_.whole(int32, "the block's kind"), file_.count(size_, "the block's count")};
  }

  void name_node(std::size_t index) {
    const long number = file_.whole(size_, "a node's number");
    if (!indices_.try_emplace(number, index).second)
      file_.refuse(fmt::format("node {} comes twice; export the mesh again", number));
  }

  void read_position(long parameters) {
    mesh_.positions.push_back({file_.number(float64), file_.number(float64), file_.number(float64)});
    for (; parameters > 0; --parameters) file_.skip_number(float64);
    file_.end_row();
  }

  void read_element(long number, long type) {
    if (type < 1 || type > std::ssize(node_counts) || std::ranges::contains(other_volume_types, type))
      file_.refuse(
          fmt::format("element {} is of type {}, and a solid has only tets; mesh it without hexahedra, "
                      "prisms and pyramids",
                      number, type));
    const bool is_tet = std::ranges::contains(tet_types, type);
    std::array<int, 4> corners{};
    for (int place = 0; place < node_counts[type - 1]; ++place) {
      const long node = file_.whole(size_, "a node's number");
      if (!is_tet || place >= 4) continue;
      const auto found = indices_.find(node);
      if (found == indices_.end())
        file_.refuse(
            fmt::format("element {} uses node {}, which is not in the file; export it again", number, node));
      corners[place] = found->second;
    }
    file_.end_row();
    // Version 2 repeats an element for each physical group that it is in.
    if (!is_tet || (version_ == 2 && !seen_.insert(corners).second)) return;
    const glm::ivec4 tet(corners[0], corners[1], corners[2], corners[3]);
    if (has_no_volume(corners_of(mesh_.positions, tet)))
      file_.refuse(fmt::format("element {} has no volume; mesh the body again", number));
    if (mesh_.tets.size() == max_tets)
      file_.refuse(fmt::format("a body has at most {} tets; export a coarser mesh", max_tets));
    add_tet(mesh_, tet);
    labels_.numbers.push_back(number);
  }

  MeshStream file_;
  int version_ = 0;                        ///< 2 or 4.
  Scalar size_ = int32;                    ///< Of counts, and of the numbers of nodes and elements.
  std::unordered_map<long, int> indices_;  ///< By a node's number.
  std::set<std::array<int, 4>> seen_;
  TetLabels labels_{"with number", {}, {}};
  TetMesh mesh_;
};

}  // namespace

TetMesh read_gmsh(const std::filesystem::path& path) { return GmshReader(path).read(); }

}  // namespace pliant
