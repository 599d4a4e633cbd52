#include "engine/scene/read_shape.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numbers>

#include "engine/scene/table_reader.hpp"

namespace pliant {
namespace {

using enum ParameterType;

/// In the order of Shape's alternatives.
constexpr auto shape_names =
    std::to_array<std::string_view>({"box", "sphere", "letter_e", "cylinder", "bowl", "creature", "teapot",
                                     "hull", "sheet", "tube", "knot", "mesh"});
static_assert(shape_names.size() == std::variant_size_v<Shape>);

constexpr Interval lengths{.min = 0, .max = 1e6, .excludes_min = true};

// clang-format off
constexpr auto shape_table = std::to_array<Parameter>({
    {"mesh", text, "", {}, "", "Path of a mesh file, relative to the scene file"},
    {"box.size", vector, "m", lengths, "[1, 1, 1]", "Edges of a box"},
    {"box.cells", integer_vector, "", {1, 1e4}, "[8, 8, 8]", "Its cells along each axis, at detail 1"},
    {"sphere.radius", number, "m", lengths, "0.5", "Radius of a sphere"},
    {"letter_e.size", vector, "m", lengths, "[0.84, 1.2, 0.48]", "Width, height and depth of a letter E"},
    {"cylinder.radius", number, "m", lengths, "0.1", "Radius of a cylinder along y"},
    {"cylinder.length", number, "m", lengths, "1", "Its length"},
    {"cylinder.strands", integer, "", {1, 1e3}, "1", "Parallel cylinders that form one body, so that one handle twists them about each other"},
    {"cylinder.spread", number, "m", {0, 1e6}, "0", "Radius of the circle on which several strands stand"},
    {"cylinder.taper", number, "", {0.2, 1}, "1", "Radius at both ends, as a fraction of that at the middle; below 1 it is a spindle"},
    {"bowl.radius", number, "m", lengths, "0.5", "Outer radius of a hemispherical bowl"},
    {"bowl.thickness", number, "m", lengths, "0.05", "Of its wall; less than the radius"},
    {"creature.height", number, "m", lengths, "1", "Of a creature, from its soles to the tips of its ears"},
    {"teapot.height", number, "m", lengths, "0.2", "Of a teapot without a hollow, from its base to the top of its knob"},
    {"hull.size", vector, "m", lengths, "[1, 0.2, 0.26]", "Length, height and beam of a ship's hull"},
    {"sheet.size", pair, "m", lengths, "[1, 1]", "Sides of a sheet along x and z; it faces +y"},
    {"sheet.cells", integer_pair, "", {1, 1e4}, "[64, 64]", "Its cells along each, at detail 1"},
    {"tube.radii", pair, "m", lengths, "[0.2, 0.2]", "At the top and at the bottom of an open tube along y"},
    {"tube.length", number, "m", lengths, "1", "Its height"},
    {"tube.cells", integer_pair, "", {1, 1e4}, "[64, 48]", "Its cells around and along, at detail 1"},
    {"knot.loop", number, "m", lengths, "0.3", "Breadth of a loose overhand knot in a ribbon along x"},
    {"knot.length", number, "m", lengths, "1", "From end to end, along x; at least 1.5 times `loop`"},
    {"knot.width", number, "m", lengths, "0.05", "Of the ribbon; at most a fifth of `loop`"},
    {"knot.cells", integer_pair, "", {1, 1e4}, "[320, 8]", "Its cells along and across, at detail 1"},
});
// clang-format on

MeshFile read_mesh_file(const TableReader& body, const std::filesystem::path& directory) {
  const std::filesystem::path path = directory / body.with_schema(shape_table).text("mesh");
  std::error_code error;
  if (!is_regular_file(path, error)) {
    body.fail("mesh", fmt::format("names {}, but there is no such file; paths are relative to the scene file",
                                  path.string()));
  }
  return {path};
}

CylinderShape read_cylinder(const TableReader& shape) {
  const CylinderShape cylinder{shape.number("radius"), shape.number("length"), shape.integer("strands"),
                               shape.number("spread"), shape.number("taper")};
  if (cylinder.strands == 1) return cylinder;
  const double touching = cylinder.radius / std::sin(std::numbers::pi / cylinder.strands);
  if (cylinder.spread <= touching) {
    shape.fail("strands", fmt::format("would overlap; set spread above {:g}", touching));
  }
  return cylinder;
}

BowlShape read_bowl(const TableReader& shape) {
  const BowlShape bowl{shape.number("radius"), shape.number("thickness")};
  if (bowl.thickness >= bowl.radius) {
    shape.fail("",
               fmt::format("has a thickness of {:g}, which leaves no hollow; set it below the radius, {:g}",
                           bowl.thickness, bowl.radius));
  }
  return bowl;
}

KnotShape read_knot(const TableReader& shape) {
  const KnotShape knot{shape.number("loop"), shape.number("length"), shape.number("width"),
                       glm::ivec2(shape.pair("cells"))};
  constexpr double rounding = 1e-9;
  if (knot.width > (0.2 + rounding) * knot.loop)
    shape.fail("", fmt::format("would cross itself; set its width to at most {:g}", 0.2 * knot.loop));
  if (knot.length < (1.5 - rounding) * knot.loop)
    shape.fail("", fmt::format("has no room for its ends; set its length to at least {:g}", 1.5 * knot.loop));
  return knot;
}

}  // namespace

std::span<const std::string_view> shape_keys() { return shape_names; }

std::string_view shape_key(const Shape& shape) { return shape_names[shape.index()]; }

std::span<const Parameter> shape_parameters() { return shape_table; }

Shape read_shape(std::string_view key, const TableReader& body, const std::filesystem::path& directory) {
  if (key == "mesh") return read_mesh_file(body, directory);
  const TableReader shape = body.with_schema(shape_table).table(key);
  shape.refuse_unknown_keys();
  if (key == "box") return BoxShape{shape.vector("size"), glm::ivec3(shape.vector("cells"))};
  if (key == "letter_e") return LetterEShape{shape.vector("size")};
  if (key == "cylinder") return read_cylinder(shape);
  if (key == "bowl") return read_bowl(shape);
  if (key == "creature") return CreatureShape{shape.number("height")};
  if (key == "teapot") return TeapotShape{shape.number("height")};
  if (key == "hull") return HullShape{shape.vector("size")};
  if (key == "knot") return read_knot(shape);
  if (key == "sheet") return SheetShape{shape.pair("size"), glm::ivec2(shape.pair("cells"))};
  if (key == "tube")
    return TubeShape{shape.pair("radii"), shape.number("length"), glm::ivec2(shape.pair("cells"))};
  return SphereShape{shape.number("radius")};
}

}  // namespace pliant
