#include <algorithm>

#include "app/viewer/panels/form.hpp"
#include "app/viewer/panels/panels.hpp"
#include "engine/scene/fabrics.hpp"
#include "engine/scene/substances.hpp"

namespace pliant {
namespace {

void draw_solid(Form& form, MaterialDescription& material) {
  Parameter named = parameter("body.material.substance");
  named.help = "Gives the solid the stiffness and weight of a substance";
  auto offered = substances;
  for (MaterialDescription& substance : offered) substance.model = material.model;
  const auto known = static_cast<int>(std::ranges::find(offered, material) - offered.begin());
  if (const auto picked = form.choice("Made of", named, known)) material = offered.at(*picked);

  const bool must_be_arap = form.setup.settings.solver == SolverKind::pd_cloth;
  draw_unless(must_be_arap ? "Under PD cloth, solids are always ARAP." : "", [&] {
    const auto picked =
        form.choice("Model", parameter("body.material.model"), static_cast<int>(material.model));
    if (picked) material.model = static_cast<MaterialModel>(*picked);
  });
  form.slider("Young's modulus", parameter("body.material.young"), material.young);
  form.slider("Poisson's ratio", parameter("body.material.poisson"), material.poisson);
  form.slider("Density", parameter("body.material.density"), material.density);
}

void draw_fabric(Form& form, FabricDescription& fabric) {
  Parameter named = parameter("body.material.fabric");
  named.help = "Gives the cloth the stiffnesses and weight of a fabric";
  const auto known = static_cast<int>(std::ranges::find(fabrics, fabric) - fabrics.begin());
  if (const auto picked = form.choice("Fabric", named, known)) fabric = fabrics.at(*picked);

  // The weave keeps its proportions, so shear stays within warp and weft.
  const FabricDescription before = fabric;
  if (form.slider("Stretch", parameter("body.material.stretch"), fabric.warp)) {
    fabric.weft = before.weft / before.warp * fabric.warp;
    fabric.shear = std::min({before.shear / before.warp * fabric.warp, fabric.warp, fabric.weft});
  }
  form.slider("Bend", parameter("body.material.bend"), fabric.bend);

  // Cloth shares this key with solids, in another unit.
  Parameter by_area = parameter("body.material.density");
  by_area.unit = "kg/m²";
  by_area.slider = {0.02, 2, true};
  form.slider("Density", by_area, fabric.density);
}

}  // namespace

void draw_material(Form& form, BodyDescription& body) {
  if (body.kind == BodyKind::collider)
    return draw_note("A collider is rigid, so it has no material. Drag it in the scene.");
  if (body.kind == BodyKind::solid) {
    draw_solid(form, body.material);
  } else {
    draw_fabric(form, body.fabric);
    form.slider("Pressure", parameter("body.pressure"), body.pressure);
  }
  form.slider("Damping", parameter("body.damping"), body.damping);
}

}  // namespace pliant
