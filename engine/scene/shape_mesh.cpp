#include "engine/scene/shape_mesh.hpp"

#include <fmt/core.h>

#include <boost/hana/functional/overload.hpp>
#include <utility>

#include "engine/error.hpp"

#include "engine/import/read_surface.hpp"
#include "engine/import/read_tet_files.hpp"
#include "engine/mesh/orient.hpp"
#include "engine/mesh/shapes/shapes.hpp"
#include "engine/mesh/shapes/thin_shapes.hpp"
#include "engine/scene/solidify.hpp"

namespace pliant {
namespace {

constexpr int default_tets = 4320;
constexpr int default_creature_tets = 12'000;

enum class Part { solid, collider, cloth };

struct Mesher {
  Part part = Part::solid;
  std::optional<int> tets;
  double detail = 1;
  Progress progress{};

  [[nodiscard]] double aim(int otherwise = default_tets) const {
    return tets.value_or(otherwise) * detail * detail * detail;
  }
  [[nodiscard]] BodyMesh body(TetMesh mesh) const {
    return part == Part::solid ? solid_from(std::move(mesh)) : shell_from(std::move(mesh));
  }

  BodyMesh operator()(const BoxShape& box) const {
    return body(generate_box(box, part == Part::collider ? 1 : detail));
  }
  BodyMesh operator()(const SphereShape& sphere) const { return body(generate_sphere(sphere, aim())); }
  BodyMesh operator()(const LetterEShape& letter) const { return body(generate_letter_e(letter, aim())); }
  BodyMesh operator()(const CylinderShape& cylinder) const {
    return body(generate_cylinder(cylinder, aim()));
  }
  BodyMesh operator()(const BowlShape& bowl) const { return body(generate_bowl(bowl, aim())); }
  BodyMesh operator()(const CreatureShape& creature) const {
    return body(generate_creature(creature, aim(default_creature_tets)));
  }
  BodyMesh operator()(const TeapotShape& teapot) const { return body(generate_teapot(teapot, aim())); }
  BodyMesh operator()(const HullShape& hull) const { return body(generate_hull(hull, aim())); }

  BodyMesh operator()(const SheetShape& sheet) const {
    return generate_sheet(sheet, part == Part::collider ? 1 : detail);
  }
  BodyMesh operator()(const TubeShape& tube) const { return generate_tube(tube, detail); }
  BodyMesh operator()(const KnotShape& knot) const { return generate_knot(knot, detail); }

  BodyMesh operator()(const MeshFile& file) const {
    if (is_tet_file(file.path)) return body(read_tet_files(file.path));
    PolygonMesh polygons = read_surface(file.path);
    try {
      BodyMesh surface = welded_surface(std::move(polygons));
      if (part != Part::solid) return surface;
      return solidify(std::move(surface), tets, progress);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", file.path.string(), error.what()));
    }
  }
};

}  // namespace

BodyMesh solid_mesh(const Shape& shape, std::optional<int> tets, double detail, const Progress& progress) {
  if (is_thin(shape)) throw InputError("its shape has no inside; make it cloth or a collider");
  return std::visit(Mesher{Part::solid, tets, detail, progress}, shape);
}

BodyMesh collider_mesh(const Shape& shape, std::optional<int> tets, double detail) {
  return std::visit(Mesher{Part::collider, tets, detail}, shape);
}

double expected_elements(const Shape& shape, std::optional<int> tets, double detail, bool is_collider) {
  const double flat_detail = is_collider ? 1 : detail;
  const Mesher mesher{.tets = tets, .detail = detail};
  const auto checked = [](double aim) {
    check_tet_count(aim);
    return aim;
  };
  return std::visit(
      boost::hana::overload(
          [&](const BoxShape& box) { return count_box_tets(box, flat_detail); },
          [&](const CylinderShape& cylinder) { return count_cylinder_tets(cylinder, mesher.aim()); },
          [&](const SheetShape& sheet) { return count_grid_triangles(sheet.cells, flat_detail); },
          [&](const TubeShape& tube) { return count_grid_triangles(tube.cells, detail); },
          [&](const KnotShape& knot) { return count_grid_triangles(knot.cells, detail); },
          [&](const MeshFile& /*file*/) { return checked(tets.value_or(0)); },
          [&](const CreatureShape& /*creature*/) { return checked(mesher.aim(default_creature_tets)); },
          [&](const auto& /*round*/) { return checked(mesher.aim()); }),
      shape);
}

BodyMesh cloth_mesh(const Shape& shape, std::optional<int> tets, double detail) {
  BodyMesh mesh = std::visit(Mesher{Part::cloth, tets, detail}, shape);
  if (std::holds_alternative<MeshFile>(shape)) orient_triangles(mesh);
  return mesh;
}

}  // namespace pliant
