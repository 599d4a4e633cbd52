#include "engine/scene/read_material.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/scene/fabrics.hpp"
#include "engine/scene/substances.hpp"
#include "engine/scene/table_reader.hpp"

namespace pliant {

MaterialDescription read_material(const TableReader& material) {
  material.refuse_unknown_keys();
  material.refuse_keys({"fabric", "stretch", "warp", "weft", "shear", "bend", "strain_limit"},
                       "is for cloth; set the body's kind to \"cloth\", or use young and poisson");
  const MaterialDescription usual =
      material.find("substance") ? substances[material.choice("substance")] : MaterialDescription{};
  return {.model = static_cast<MaterialModel>(material.choice("model")),
          .young = material.given_number("young").value_or(usual.young),
          .poisson = material.given_number("poisson").value_or(usual.poisson),
          .density = material.given_number("density").value_or(usual.density)};
}

FabricDescription read_fabric(const TableReader& material) {
  material.refuse_unknown_keys();
  material.refuse_keys({"model", "substance", "young", "poisson"},
                       "is for solids; give cloth a fabric, or stretch and bend");
  FabricDescription fabric =
      material.find("fabric") ? fabrics[material.choice("fabric")] : FabricDescription{};
  if (material.find("stretch")) fabric.warp = fabric.weft = fabric.shear = material.number("stretch");
  fabric.warp = material.given_number("warp").value_or(fabric.warp);
  fabric.weft = material.given_number("weft").value_or(fabric.weft);
  const double most_shear = std::min(fabric.warp, fabric.weft);
  fabric.shear = material.given_number("shear").value_or(std::min(fabric.shear, most_shear));
  if (fabric.shear > most_shear) {
    material.fail(
        "shear",
        fmt::format("exceeds the lesser of warp and weft, {:g} N/m; lower it, or raise them", most_shear));
  }
  fabric.bend = material.given_number("bend").value_or(fabric.bend);
  fabric.density = material.given_number("density").value_or(fabric.density);
  if (material.find("strain_limit")) fabric.strain_limit = material.number("strain_limit");
  return fabric;
}

}  // namespace pliant
