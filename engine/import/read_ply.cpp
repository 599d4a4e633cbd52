#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "engine/import/mesh_stream.hpp"
#include "engine/import/read_surface.hpp"

namespace pliant {
namespace {

enum class Use { x, y, z, u, v, corners, corner_uvs, none };

struct Property {
  Use use = Use::none;
  Scalar type = Scalar::float32;
  std::optional<Scalar> count_type{};  ///< For a list.
};

struct Element {
  std::string_view name;
  long count = 0;
  std::vector<Property> properties{};

  [[nodiscard]] bool has(Use use) const { return std::ranges::contains(properties, use, &Property::use); }
};

Use use_of(std::string_view element, std::string_view property, bool is_list) {
  static const std::map<std::string_view, Use> of_vertex{
      {"x", Use::x}, {"y", Use::y}, {"z", Use::z},         {"s", Use::u},        {"t", Use::v},
      {"u", Use::u}, {"v", Use::v}, {"texture_u", Use::u}, {"texture_v", Use::v}};
  static const std::map<std::string_view, Use> of_face{
      {"vertex_indices", Use::corners}, {"vertex_index", Use::corners}, {"texcoord", Use::corner_uvs}};
  const auto& uses = is_list ? of_face : of_vertex;
  const auto found = uses.find(property);
  return element == (is_list ? "face" : "vertex") && found != uses.end() ? found->second : Use::none;
}

class PlyReader {
 public:
  explicit PlyReader(const std::filesystem::path& path) : file_(path) {}

  PolygonMesh read() && {
    read_header();
    if (std::ranges::none_of(elements_, [](const Element& element) { return element.has(Use::corners); }))
      return {};
    for (const Element& element : elements_) {
      if (element.name == "vertex" && !(element.has(Use::x) && element.has(Use::y) && element.has(Use::z)))
        file_.refuse_file("its vertices lack x, y or z; export it again");
      for (long row = 0; row < element.count && !element.properties.empty(); ++row) read_row(element);
    }
    if (!file_.next_line().empty())
      file_.refuse("more follows than the header counts; correct it, or export the mesh again");
    for (OutputSurface::Corner& corner : mesh_.faces.corners) {
      if (corner.uv < 0 && !vertex_uvs_.empty())
        corner.uv = static_cast<int>(mesh_.faces.uvs.size()) + corner.vertex;
    }
    mesh_.faces.uvs.insert(mesh_.faces.uvs.end(), vertex_uvs_.begin(), vertex_uvs_.end());
    return std::move(mesh_);
  }

 private:
  void read_header() {
    if (const Words& first = file_.next_line(); first.empty() || (first[0] != "ply" && first[0] != "PLY"))
      file_.refuse("it does not start with \"ply\"; export it again");
    std::optional<std::endian> order;
    for (Words words = file_.next_line(); words.empty() || words[0] != "end_header";
         words = file_.next_line()) {
      if (words.empty()) file_.refuse("the header has no \"end_header\"; export it again");
      words.resize(std::max<std::size_t>(words.size(), 5));
      if (words[0] == "format" && words[1] != "ascii") order = order_of(words[1]);
      if (words[0] == "element") {
        file_.read_words_from(2);
        elements_.push_back({words[1], file_.count(Scalar::uint32, "the count")});
        if (words[1] == "vertex") vertices_ = elements_.back().count;
        if (words[1] == "face") check_triangles_of_file(file_.path(), elements_.back().count);
      }
      if (words[0] == "property") read_property(words);
    }
    if (order) file_.read_binary(*order);
  }

  [[nodiscard]] std::endian order_of(std::string_view format) const {
    if (format != "binary_little_endian" && format != "binary_big_endian")
      file_.refuse(fmt::format("{} is no format of PLY; export it again", quoted_word(format)));
    return format == "binary_big_endian" ? std::endian::big : std::endian::little;
  }

  void read_property(const Words& words) {
    if (elements_.empty()) file_.refuse("this property comes before any element; export it again");
    Element& element = elements_.back();
    if (words[1] == "list") {
      element.properties.push_back(
          {use_of(element.name, words[4], true), type_of(words[3]), type_of(words[2])});
    } else {
      element.properties.push_back({use_of(element.name, words[2], false), type_of(words[1])});
    }
  }

  [[nodiscard]] Scalar type_of(std::string_view name) const {
    using enum Scalar;
    static const std::map<std::string_view, Scalar> types{
        {"char", int8},     {"int8", int8},       {"uchar", uint8},    {"uint8", uint8},
        {"short", int16},   {"int16", int16},     {"ushort", uint16},  {"uint16", uint16},
        {"int", int32},     {"int32", int32},     {"uint", uint32},    {"uint32", uint32},
        {"float", float32}, {"float32", float32}, {"double", float64}, {"float64", float64}};
    const auto found = types.find(name);
    if (found == types.end())
      file_.refuse(fmt::format("{} is no type of PLY; export it again", quoted_word(name)));
    return found->second;
  }

  void read_row(const Element& element) {
    file_.begin_row(element.name == "vertex" ? "a vertex" : element.name == "face" ? "a face" : "a row");
    for (std::vector<double>& values : values_) values.clear();
    for (const auto& [use, type, count_type] : element.properties) {
      const long count = count_type ? file_.whole(*count_type, "a list's length", 1e9) : 1;
      for (long item = 0; item < count; ++item) {
        if (use == Use::none) {
          file_.skip_number(type);
        } else {
          values(use).push_back(use == Use::corners
                                    ? static_cast<double>(file_.whole(type, "a vertex's number",
                                                                      static_cast<double>(vertices_ - 1)))
                                    : file_.number(type));
        }
      }
    }
    file_.end_row();
    if (element.name == "vertex")
      mesh_.positions.emplace_back(values(Use::x)[0], values(Use::y)[0], values(Use::z)[0]);
    if (!values(Use::u).empty() && !values(Use::v).empty())
      vertex_uvs_.emplace_back(values(Use::u)[0], values(Use::v)[0]);
    if (values(Use::corners).size() >= 3) add_face(values(Use::corners), values(Use::corner_uvs));
  }

  void add_face(const std::vector<double>& corners, const std::vector<double>& uvs) {
    OutputSurface& faces = mesh_.faces;
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
      faces.corners.push_back({static_cast<int>(corners[corner])});
      if (uvs.size() != 2 * corners.size()) continue;
      faces.corners.back().uv = static_cast<int>(faces.uvs.size());
      faces.uvs.emplace_back(uvs[2 * corner], uvs[2 * corner + 1]);
    }
    faces.face_sizes.push_back(static_cast<int>(corners.size()));
  }

  std::vector<double>& values(Use use) { return values_[static_cast<std::size_t>(use)]; }

  MeshStream file_;
  std::vector<Element> elements_;
  long vertices_ = 0;
  std::array<std::vector<double>, static_cast<std::size_t>(Use::none)> values_;  ///< Of the row in hand.
  std::vector<glm::dvec2> vertex_uvs_;
  PolygonMesh mesh_;
};

}  // namespace

PolygonMesh read_ply(const std::filesystem::path& path) { return PlyReader(path).read(); }

}  // namespace pliant
