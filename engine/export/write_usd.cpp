#include "engine/export/write_usd.hpp"

#include <fmt/compile.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <set>

#include "engine/mesh/bounds.hpp"
#include "engine/output_files.hpp"

namespace pliant {
namespace {

/// A prim's name has only ASCII letters, digits and underscores, and does not start with a digit.
std::string prim_name(std::string name, std::set<std::string>& taken) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return c > 127 || !std::isalnum(c); }, '_');
  if (std::isdigit(static_cast<unsigned char>(name.front()))) name.insert(name.begin(), '_');
  while (!taken.insert(name).second) name += '_';
  return name;
}

std::string point_list(PointCache::Points points) {
  fmt::memory_buffer text;
  for (const glm::vec3& p : points)
    fmt::format_to(fmt::appender(text), FMT_COMPILE("({},{},{}),"), p.x, p.y, p.z);
  return {text.data(), text.size() - 1};
}

void write_topology(std::ostream& stream, const OutputSurface& surface) {
  std::vector<int> vertices;
  std::vector<int> uvs;
  for (const OutputSurface::Corner& corner : surface.corners) {
    vertices.push_back(corner.vertex);
    uvs.push_back(std::max(corner.uv, 0));
  }
  stream << fmt::format(
      "        uniform token subdivisionScheme = \"none\"\n        uniform bool doubleSided = 1\n"
      "        int[] faceVertexCounts = [{}]\n        int[] faceVertexIndices = [{}]\n",
      fmt::join(surface.face_sizes, ","), fmt::join(vertices, ","));
  if (surface.uvs.empty()) return;
  std::vector<std::string> pairs;
  for (const glm::dvec2& uv : surface.uvs) pairs.push_back(fmt::format("({},{})", uv.x, uv.y));
  stream << fmt::format(
      "        texCoord2f[] primvars:st = [{}] (\n            interpolation = \"faceVarying\"\n        )\n"
      "        int[] primvars:st:indices = [{}]\n",
      fmt::join(pairs, ","), fmt::join(uvs, ","));
}

void write_motion(std::ostream& stream, const Take& take, std::span<const double> codes) {
  std::string extents;
  stream << "        point3f[] points.timeSamples = {\n";
  take.cache.for_each_frame([&](long frame, PointCache::Points points) {
    const double code = codes[frame];
    Bounds bounds;
    for (const glm::vec3& point : points) bounds.include(point);
    stream << fmt::format("            {}: [{}],\n", code, point_list(points));
    extents += fmt::format("            {}: [{}],\n", code,
                           point_list(std::array<glm::vec3, 2>{bounds.min, bounds.max}));
  });
  stream << "        }\n        float3[] extent.timeSamples = {\n" << extents << "        }\n";

  const long first = take.cache.first_frame();
  const long end = take.cache.end_frame();
  if (first == 0 && end == std::ssize(codes)) return;
  stream << "        token visibility.timeSamples = {\n";
  if (first > 0) stream << "            0: \"invisible\",\n";
  stream << fmt::format("            {}: \"inherited\",\n", codes[first]);
  if (end < std::ssize(codes)) stream << fmt::format("            {}: \"invisible\",\n", codes[end]);
  stream << "        }\n";
}

}  // namespace

void write_usd(const std::filesystem::path& path, std::span<const Take> takes, std::span<const double> times,
               double time_step) {
  std::vector<double> codes;
  for (const double time : times)
    codes.push_back(std::round(time / time_step * 1e6) / 1e6);  // Whole, but for rounding.
  write_whole(path, [&](std::ostream& stream) {
    stream << fmt::format(
        "#usda 1.0\n(\n    defaultPrim = \"Scene\"\n    upAxis = \"Y\"\n    metersPerUnit = 1\n"
        "    startTimeCode = 0\n    endTimeCode = {0}\n    timeCodesPerSecond = {1:.12g}\n    "
        "framesPerSecond = {1:.12g}\n)\n\n"
        "def Xform \"Scene\"\n{{\n",
        codes.back(), 1 / time_step);
    std::set<std::string> names;
    for (const Take& take : takes) {
      stream << fmt::format("    def Mesh \"{}\"\n    {{\n", prim_name(take.name, names));
      write_topology(stream, take.surface);
      write_motion(stream, take, codes);
      stream << "    }\n";
    }
    stream << "}\n";
  });
}

}  // namespace pliant
