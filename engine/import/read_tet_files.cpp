#include "engine/import/read_tet_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cctype>
#include <cmath>
#include <iterator>

#include "engine/error.hpp"
#include "engine/import/row_file.hpp"
#include "engine/mesh/check_tets.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

bool has_extension(const fs::path& path, std::string_view extension) {
  return boost::iequals(path.extension().string(), extension);
}

/// The file of the pair that has the extension `letters` in any case, and preferably in that of `named`.
fs::path file_of_pair(const fs::path& named, const std::string& letters) {
  if (has_extension(named, "." + letters)) return named;
  const bool named_in_capitals = std::isupper(static_cast<unsigned char>(named.string().back())) != 0;
  for (unsigned other_case = 0; other_case < 1U << letters.size(); ++other_case) {
    std::string spelling = letters;
    for (std::size_t i = 0; i < letters.size(); ++i) {
      const bool flipped = (other_case >> i & 1U) != 0;
      if (named_in_capitals != flipped) spelling[i] = static_cast<char>(std::toupper(letters[i]));
    }
    std::error_code ignored;
    if (fs::path path = fs::path(named).replace_extension(spelling); is_regular_file(path, ignored))
      return path;
  }
  throw InputError(
      fmt::format("{}: its partner {} is missing; a tet mesh needs both files, so put it beside this one",
                  named.string(), named.filename().replace_extension(letters).string()));
}

struct Nodes {
  std::vector<glm::dvec3> positions;
  int first_number = 0;  ///< 0 or 1. The tets count from it too.
};

Nodes read_nodes(const fs::path& path) {
  RowFile file(path, "nodes", 4 * max_tets);
  if (const double dimension = file.header(1, 3); dimension != 3) {
    file.refuse(
        fmt::format("the header gives dimension {}, and a tet mesh has 3; export a volume mesh, whose "
                    "header reads like \"8 3 0 0\"",
                    dimension));
  }
  Nodes nodes;
  file.for_each_row(4, "its number, x, y and z", [&](std::span<const double> row) {
    if (nodes.positions.empty() && row[0] == 1) nodes.first_number = 1;
    if (const int due = nodes.first_number + static_cast<int>(nodes.positions.size()); row[0] != due) {
      file.refuse(fmt::format(
          "this node has number {}, where {} is due; number the nodes in order from 0 or 1", row[0], due));
    }
    nodes.positions.emplace_back(row[1], row[2], row[3]);
  });
  return nodes;
}

glm::ivec4 tet_of_row(const RowFile& file, std::span<const double> row, const Nodes& nodes) {
  const int last_number = nodes.first_number + static_cast<int>(nodes.positions.size()) - 1;
  glm::ivec4 tet(0);
  for (int corner = 0; corner < 4; ++corner) {
    const double number = row[1 + corner];
    if (number < nodes.first_number || number > last_number || number != std::floor(number)) {
      file.refuse(
          fmt::format("this tet uses node {}, but the nodes are numbered {} to {}; correct it, or "
                      "export both files again",
                      number, nodes.first_number, last_number));
    }
    tet[corner] = static_cast<int>(number) - nodes.first_number;
  }
  if (has_no_volume(corners_of(nodes.positions, tet))) {
    file.refuse("this tet has no volume; remove it and lower the header's count, or mesh the body again");
  }
  return tet;
}

}  // namespace

bool is_tet_file(const fs::path& path) {
  return has_extension(path, ".node") || has_extension(path, ".ele") || has_extension(path, ".msh");
}

TetMesh read_tet_files(const fs::path& path) {
  if (has_extension(path, ".msh")) return read_gmsh(path);
  const Nodes nodes = read_nodes(file_of_pair(path, "node"));
  RowFile file(file_of_pair(path, "ele"), "tets", max_tets);
  const double nodes_per_tet = file.header(1, 4);
  if (nodes_per_tet != 4 && nodes_per_tet != 10) {
    file.refuse(
        fmt::format("the header gives {} nodes to an element, and a tet has 4 or 10; export a mesh of "
                    "tets, whose header reads like \"5 4 0\"",
                    nodes_per_tet));
  }
  TetMesh mesh{nodes.positions, {}};
  TetLabels labels{"on line", {}, [&](long line, const std::string& fault) {
                     file.refuse_at(static_cast<int>(line), fault);
                   }};
  file.for_each_row(1 + static_cast<std::size_t>(nodes_per_tet), "its number and its nodes",
                    [&](std::span<const double> row) {
                      add_tet(mesh, tet_of_row(file, row, nodes));
                      labels.numbers.push_back(file.line());
                    });
  check_faces(mesh.tets, labels);
  return mesh;
}

}  // namespace pliant
