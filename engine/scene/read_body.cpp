#include "engine/scene/read_body.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <glm/vector_relational.hpp>

#include "engine/scene/read_material.hpp"
#include "engine/scene/read_shape.hpp"
#include "engine/scene/table_reader.hpp"

namespace pliant {
namespace {

/// Names become parts of file names, so they must not lead out of the output directory.
std::string read_name(const TableReader& table) {
  constexpr std::size_t max_bytes = 200;  // Leaves room for a frame number within a file name's 255.
  std::string name = table.text("name");
  const auto unsafe = [](unsigned char c) { return c == '/' || c == '\\' || std::iscntrl(c); };
  if (name.empty() || name.size() > max_bytes || std::ranges::any_of(name, unsafe)) {
    table.fail("name", fmt::format("must be 1 to {} bytes without slashes or control characters, not {:?}",
                                   max_bytes, name));
  }
  return name;
}

Shape read_only_shape(const TableReader& body, const std::filesystem::path& directory) {
  std::vector<std::string_view> given;
  std::ranges::copy_if(shape_keys(), std::back_inserter(given), [&](auto key) { return body.find(key); });
  if (given.empty()) body.fail("", fmt::format("has no shape; add one of {}", fmt::join(shape_keys(), ", ")));
  if (given.size() > 1) body.fail("", fmt::format("has the shapes {}; keep one", fmt::join(given, " and ")));
  return read_shape(given[0], body, directory);
}

BodyKind read_kind(const TableReader& body, const Shape& shape) {
  if (is_thin(shape) && !body.find("kind")) return BodyKind::cloth;
  const auto kind = static_cast<BodyKind>(body.choice("kind"));
  if (is_thin(shape) && kind == BodyKind::solid)
    body.fail("kind",
              "is \"solid\", but its shape has no inside; use \"cloth\" or \"collider\", or a thin box");
  return kind;
}

void refuse_keys_of_other_kinds(const TableReader& table, const BodyDescription& body) {
  if (body.kind == BodyKind::collider) {
    if (body.velocity != glm::dvec3(0))
      table.fail("velocity", "does not apply to a collider; move it with a handle's keys");
    table.refuse_keys({"stiffness", "binding"}, "does not apply to a collider; give it to a soft body");
  }
  if (body.kind != BodyKind::cloth) {
    table.refuse_keys({"pressure", "seam", "wearer"},
                      "is for cloth; set the body's kind to \"cloth\", or remove it");
    return;
  }
  table.refuse_keys({"stiffness"}, "is for solids; cloth has one material throughout");
  table.refuse_keys({"clip"}, "does not apply to cloth; give it to a solid or collider under the cloth");
  if (is_thin(body.shape) || std::holds_alternative<MeshFile>(body.shape))
    table.refuse_keys({"tets"}, "does not apply to this cloth, which keeps its own triangles; remove it");
}

Region read_region(const TableReader& table) {
  table.refuse_unknown_keys();
  const Region region{table.vector("min"), table.vector("max")};
  if (any(greaterThan(region.min, region.max))) table.fail("min", "exceeds max on an axis; swap them there");
  return region;
}

std::optional<Region> read_optional_region(const TableReader& table) {
  return table.find("region") ? std::optional(read_region(table.table("region"))) : std::nullopt;
}

StiffnessDescription read_stiffness(const TableReader& table) {
  table.refuse_unknown_keys();
  if (!table.find("region")) table.fail("", "needs a region; for the whole body, set material.young");
  return {read_region(table.table("region")), table.number("young")};
}

BindingDescription read_binding(const TableReader& table) {
  table.refuse_unknown_keys();
  return {.to = table.text("to"),
          .region = read_optional_region(table),
          .within = table.given_number("within"),
          .stiffness = table.number_or_auto("stiffness")};
}

SeamDescription read_seam(const TableReader& table, const std::string& own_name) {
  table.refuse_unknown_keys();
  if (!table.find("region") || !table.find("to_region"))
    table.fail("", "needs a region and a to_region, each round one of the borders that it joins");
  return {.to = table.find("to") ? table.text("to") : own_name,
          .region = read_region(table.table("region")),
          .to_region = read_region(table.table("to_region")),
          .time = table.number("time")};
}

ClipDescription read_clip(const TableReader& table) {
  table.refuse_unknown_keys();
  return {.name = table.find("name") ? table.text("name") : "",
          .speed = table.number("speed"),
          .loop = table.flag("loop"),
          .ease = table.number("ease")};
}

std::vector<HandleKey> read_keys(const TableReader& handle) {
  std::vector<HandleKey> keys;
  double previous_time = -1;
  for (const TableReader& table : handle.tables("keys")) {
    table.refuse_unknown_keys();
    const HandleKey key{table.number("time"), table.vector("move"), table.vector("turn")};
    if (key.time <= previous_time) table.fail("time", "is not later than the key before; put keys in order");
    previous_time = key.time;
    if (key.time > 0) {
      keys.push_back(key);
    } else if (key.move != glm::dvec3(0) || key.turn != glm::dvec3(0)) {
      table.fail("time", "is 0, when every handle is at rest; give a later time, or place the body there");
    }
  }
  return keys;
}

HandleDescription read_handle(const TableReader& table) {
  table.refuse_unknown_keys();
  const std::string_view axes = parameter("body.handle.axes").choices[table.choice("axes")];
  const auto holds = [&](char axis) { return axes.find(axis) != std::string_view::npos; };
  return {.name = read_name(table),
          .region = read_optional_region(table),
          .axes = {holds('x'), holds('y'), holds('z')},
          .keys = read_keys(table),
          .pivot = table.find("pivot") ? std::optional(table.vector("pivot")) : std::nullopt};
}

}  // namespace

BodyDescription read_body(const TableReader& body, const std::filesystem::path& directory) {
  body.refuse_unknown_keys(shape_keys());
  BodyDescription description;
  description.name = read_name(body);
  description.shape = read_only_shape(body, directory);
  description.kind = read_kind(body, description.shape);
  if (body.find("tets")) description.tets = body.integer("tets");
  description.scale = body.vector("scale");
  description.rotate = body.vector("rotate");
  description.position = body.vector("position");
  description.velocity = body.vector("velocity");
  description.damping = body.number("damping");
  description.pressure = body.number("pressure");
  if (body.find("wearer")) description.wearer = body.text("wearer");
  refuse_keys_of_other_kinds(body, description);
  if (description.kind == BodyKind::cloth) {
    description.fabric = read_fabric(body.table("material"));
  } else {
    description.material = read_material(body.table("material"));
  }
  if (const toml::node* clip = body.find("clip"); clip && clip->value_exact<bool>() != false)
    description.clip = read_clip(body.table("clip"));
  for (const TableReader& handle : body.tables("handle")) description.handles.push_back(read_handle(handle));
  for (const TableReader& table : body.tables("stiffness"))
    description.stiffnesses.push_back(read_stiffness(table));
  for (const TableReader& table : body.tables("binding")) description.bindings.push_back(read_binding(table));
  for (const TableReader& table : body.tables("seam"))
    description.seams.push_back(read_seam(table, description.name));
  return description;
}

}  // namespace pliant
