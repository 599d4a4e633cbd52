#include "engine/export/write_vtu.hpp"

#include <fmt/core.h>

#include <boost/property_tree/xml_parser.hpp>
#include <cstdint>
#include <utility>

#include "engine/output_files.hpp"

namespace pliant {
namespace {

constexpr std::uint8_t vtk_triangle = 5;
constexpr std::uint8_t vtk_tetra = 10;

/// Arrays in raw binary after the XML, each behind its length in bytes.
class AppendedData {
 public:
  /// Returns the tag that refers to it. `values` must last until write().
  template <class T>
  std::string add(const char* name, const char* type, int components, std::span<const T> values) {
    arrays_.push_back(raw_bytes(values));
    const std::size_t offset = std::exchange(size_, size_ + sizeof(std::uint64_t) + values.size_bytes());
    return fmt::format(
        "<DataArray Name=\"{}\" type=\"{}\" NumberOfComponents=\"{}\" format=\"appended\" offset=\"{}\"/>\n",
        name, type, components, offset);
  }

  void write(std::ostream& stream) const {
    stream << "<AppendedData encoding=\"raw\">_";
    for (const std::string_view array : arrays_) {
      const std::uint64_t size = array.size();
      stream << raw_bytes(std::span(&size, 1)) << array;
    }
    stream << "\n</AppendedData>\n";
  }

 private:
  std::vector<std::string_view> arrays_;
  std::size_t size_ = 0;
};

std::string opening(const char* type) {
  return fmt::format(
      "<?xml version=\"1.0\"?>\n<VTKFile type=\"{0}\" version=\"1.0\" byte_order=\"LittleEndian\" "
      "header_type=\"UInt64\">\n<{0}>\n",
      type);
}

}  // namespace

void write_vtu(const std::filesystem::path& path, const BodyMesh& mesh, const VertexFields& fields) {
  const std::size_t count = mesh.positions.size();
  std::vector<glm::vec3> displacements(count);
  std::vector<glm::vec3> velocities(count);
  for (std::size_t vertex = 0; vertex < count; ++vertex) {
    displacements[vertex] = fields.positions[vertex] - mesh.positions[vertex];
    velocities[vertex] = fields.velocities[vertex];
  }
  const bool solid = !mesh.tets.empty();
  const std::vector types(solid ? mesh.tets.size() : mesh.triangles.size(), solid ? vtk_tetra : vtk_triangle);
  std::vector<int> ends(types.size());
  for (std::size_t cell = 0; cell < ends.size(); ++cell)
    ends[cell] = static_cast<int>(cell + 1) * (solid ? 4 : 3);

  AppendedData data;
  std::string xml = opening("UnstructuredGrid");
  xml += fmt::format("<Piece NumberOfPoints=\"{}\" NumberOfCells=\"{}\">\n", count, types.size());
  xml += "<Points>\n" + data.add("position", "Float64", 3, fields.positions.first(count)) +
         "</Points>\n<Cells>\n";
  xml += solid ? data.add<glm::ivec4>("connectivity", "Int32", 1, mesh.tets)
               : data.add<glm::ivec3>("connectivity", "Int32", 1, mesh.triangles);
  xml += data.add<int>("offsets", "Int32", 1, ends);
  xml += data.add<std::uint8_t>("types", "UInt8", 1, types);
  xml += "</Cells>\n<PointData Scalars=\"stress\" Vectors=\"displacement\">\n";
  xml += data.add<glm::vec3>("displacement", "Float32", 3, displacements);
  xml += data.add<glm::vec3>("velocity", "Float32", 3, velocities);
  xml += data.add("stress", "Float32", 1, fields.stresses.first(count));
  write_whole(path, [&](std::ostream& stream) {
    stream << xml << "</PointData>\n</Piece>\n</UnstructuredGrid>\n";
    data.write(stream);
    stream << "</VTKFile>\n";
  });
}

void write_pvd(const std::filesystem::path& path, std::span<const SeriesEntry> entries) {
  using boost::property_tree::xml_parser::encode_char_entities;
  write_whole(path, [&](std::ostream& stream) {
    stream << opening("Collection");
    for (const auto& [time, part, body, file] : entries) {
      stream << fmt::format("<DataSet timestep=\"{}\" part=\"{}\" name=\"{}\" file=\"{}\"/>\n", time, part,
                            encode_char_entities(body), encode_char_entities(file));
    }
    stream << "</Collection>\n</VTKFile>\n";
  });
}

std::set<std::string> bodies_in_pvd(const std::filesystem::path& path) try {
  if (!is_regular_file(path)) return {};
  boost::property_tree::ptree document;
  read_xml(path.string(), document);
  std::set<std::string> bodies;
  for (const auto& [tag, entry] : document.get_child("VTKFile.Collection"))
    bodies.insert(entry.get<std::string>("<xmlattr>.name"));
  return bodies;
} catch (const boost::property_tree::ptree_error&) {
  return {};
}

}  // namespace pliant
