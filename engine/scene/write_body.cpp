#include "engine/scene/write_body.hpp"

#include <boost/locale/encoding_utf.hpp>

#include "engine/error.hpp"
#include "engine/scene/parameters.hpp"
#include "engine/scene/toml_text.hpp"

namespace pliant {
namespace {

struct ShapeWriter {
  TomlTable& body;
  const std::filesystem::path& directory;

  void operator()(const MeshFile& file) const {
    // A link to a mesh keeps its own name, whose extension tells the format.
    const std::filesystem::path path = absolute(file.path);
    const std::string way = (proximate(path.parent_path(), directory) / path.filename()).lexically_normal();
    if (boost::locale::conv::utf_to_utf<char>(way) != way)
      throw InputError(fmt::format("a scene file cannot name {:?}, which is not UTF-8; rename it", way));
    body.put("mesh", way);
  }
  void operator()(const BoxShape& s) const {
    body.put("box", TomlTable().put("size", s.size).put("cells", s.cells));
  }
  void operator()(const SphereShape& s) const { body.put("sphere", TomlTable().put("radius", s.radius)); }
  void operator()(const LetterEShape& s) const { body.put("letter_e", TomlTable().put("size", s.size)); }
  void operator()(const CylinderShape& s) const {
    const CylinderShape usual;
    body.put("cylinder", TomlTable()
                             .put("radius", s.radius)
                             .put("length", s.length)
                             .put("strands", s.strands, usual.strands)
                             .put("spread", s.spread, usual.spread)
                             .put("taper", s.taper, usual.taper));
  }
  void operator()(const BowlShape& s) const {
    body.put("bowl", TomlTable().put("radius", s.radius).put("thickness", s.thickness));
  }
  void operator()(const CreatureShape& s) const { body.put("creature", TomlTable().put("height", s.height)); }
  void operator()(const TeapotShape& s) const { body.put("teapot", TomlTable().put("height", s.height)); }
  void operator()(const HullShape& s) const { body.put("hull", TomlTable().put("size", s.size)); }
  void operator()(const SheetShape& s) const {
    body.put("sheet", TomlTable().put("size", s.size).put("cells", s.cells));
  }
  void operator()(const TubeShape& s) const {
    body.put("tube", TomlTable().put("radii", s.radii).put("length", s.length).put("cells", s.cells));
  }
  void operator()(const KnotShape& s) const {
    body.put(
        "knot",
        TomlTable().put("loop", s.loop).put("length", s.length).put("width", s.width).put("cells", s.cells));
  }
};

TomlTable material_table(const BodyDescription& body) {
  TomlTable table;
  if (body.kind != BodyKind::cloth) {
    const MaterialDescription& material = body.material;
    return table.put("model", choice_name("body.material.model", material.model))
        .put("young", material.young)
        .put("poisson", material.poisson)
        .put("density", material.density);
  }
  const FabricDescription& fabric = body.fabric;
  return table.put("stretch", fabric.warp)
      .put("weft", fabric.weft, fabric.warp)
      .put("shear", fabric.shear, std::min(fabric.warp, fabric.weft))
      .put("bend", fabric.bend)
      .put("density", fabric.density)
      .put("strain_limit", fabric.strain_limit);
}

TomlTable clip_table(const ClipDescription& clip) {
  const ClipDescription usual;
  return TomlTable()
      .put("name", clip.name, usual.name)
      .put("speed", clip.speed)
      .put("loop", clip.loop, usual.loop)
      .put("ease", clip.ease, usual.ease);
}

TomlTable region_table(const Region& region) {
  return TomlTable().put("min", region.min).put("max", region.max);
}

std::optional<TomlTable> region_table(const std::optional<Region>& region) {
  return region ? std::optional(region_table(*region)) : std::nullopt;
}

std::string handle_text(const HandleDescription& handle) {
  std::string axes;
  for (int axis = 0; axis < 3; ++axis) {
    if (handle.axes[axis]) axes += "xyz"[axis];
  }
  TomlTable table;
  table.put("name", handle.name)
      .put("region", region_table(handle.region))
      .put("axes", axes, std::string("xyz"))
      .put("pivot", handle.pivot);
  std::vector<TomlTable> keys;
  for (const HandleKey& key : handle.keys)
    keys.push_back(TomlTable()
                       .put("time", key.time)
                       .put("move", key.move, glm::dvec3(0))
                       .put("turn", key.turn, glm::dvec3(0)));
  if (!keys.empty()) table.put("keys", keys);
  return table.under("[[body.handle]]");
}

std::string ties_text(const BodyDescription& body) {
  std::string text;
  for (const StiffnessDescription& part : body.stiffnesses)
    text += TomlTable()
                .put("region", region_table(part.region))
                .put("young", part.young)
                .under("[[body.stiffness]]");
  for (const BindingDescription& binding : body.bindings) {
    text += TomlTable()
                .put("to", binding.to)
                .put("region", region_table(binding.region))
                .put("within", binding.within)
                .put("stiffness", binding.stiffness)
                .under("[[body.binding]]");
  }
  for (const SeamDescription& seam : body.seams) {
    text += TomlTable()
                .put("to", seam.to, body.name)
                .put("region", region_table(seam.region))
                .put("to_region", region_table(seam.to_region))
                .put("time", seam.time)
                .under("[[body.seam]]");
  }
  return text;
}

}  // namespace

std::string body_text(const BodyDescription& body, const std::filesystem::path& directory) {
  const BodyDescription usual;
  TomlTable table;
  table.put("name", body.name).put("kind", choice_name("body.kind", body.kind));
  std::visit(ShapeWriter{table, directory}, body.shape);
  table.put("tets", body.tets)
      .put("scale", body.scale, usual.scale)
      .put("rotate", body.rotate, usual.rotate)
      .put("position", body.position, usual.position)
      .put("velocity", body.velocity, usual.velocity)
      .put("damping", body.damping, usual.damping)
      .put("pressure", body.pressure, usual.pressure)
      .put("wearer", body.wearer, usual.wearer);
  if (body.kind != BodyKind::collider || body.material != usual.material)
    table.put("material", material_table(body));
  if (body.clip) table.put("clip", clip_table(*body.clip));
  std::string text = table.under("[[body]]");
  for (const HandleDescription& handle : body.handles) text += handle_text(handle);
  return text + ties_text(body);
}

}  // namespace pliant
