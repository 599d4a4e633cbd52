#include "engine/scene/read_scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <cctype>
#include <set>

#include "engine/error.hpp"
#include "engine/scene/overrides.hpp"
#include "engine/scene/read_body.hpp"
#include "engine/scene/read_settings.hpp"
#include "engine/scene/scene_limits.hpp"
#include "engine/scene/suggest.hpp"
#include "engine/scene/table_reader.hpp"

namespace pliant {
namespace {

/// Calls `visit(table, number from 1)` for each table in `list`. Whatever else is there, the reader reports.
template <class Visit>
void for_each_table(toml::node* list, Visit visit) {
  if (!list || !list->is_array()) return;
  int number = 0;
  for (toml::node& entry : *list->as_array()) {
    if (entry.is_table()) visit(*entry.as_table(), ++number);
  }
}

std::optional<double> read_ground_height(const TableReader& scene) {
  if (!scene.find("ground")) return std::nullopt;
  const TableReader ground = scene.table("ground");
  ground.refuse_unknown_keys();
  return ground.number("height");
}

std::optional<CameraDescription> read_optional_camera(const TableReader& scene) {
  if (!scene.find("camera")) return std::nullopt;
  const TableReader camera = scene.table("camera");
  camera.refuse_unknown_keys();
  return read_camera(camera);
}

void refuse_repeated_names(const TableReader& scene) {
  std::set<std::string> bodies;
  std::set<std::string> handles;
  for (const TableReader& body : scene.tables("body")) {
    if (!bodies.insert(body.text("name")).second) body.fail("name", "is taken; give each body its own name");
    for (const TableReader& handle : body.tables("handle")) {
      if (handles.insert(handle.text("name")).second) continue;
      handle.fail("name", "is taken; give each handle in the scene its own name");
    }
  }
}

const BodyDescription& named_target(const TableReader& tie, const std::vector<BodyDescription>& bodies,
                                    std::string_view key = "to") {
  const std::string to = tie.text(key);
  const auto target = std::ranges::find(bodies, to, &BodyDescription::name);
  if (target != bodies.end()) return *target;
  std::vector<std::string_view> known(bodies.size());
  std::ranges::transform(bodies, known.begin(), &BodyDescription::name);
  tie.fail(key, fmt::format("is {:?}, but no body is called that; {}", to, suggest(to, known)));
}

void refuse_loose_ties(const TableReader& scene, const std::vector<BodyDescription>& bodies) {
  for (const TableReader& body : scene.tables("body")) {
    if (body.find("wearer") && named_target(body, bodies, "wearer").kind == BodyKind::cloth)
      body.fail("wearer", "names cloth; name a solid or a collider");
    for (const TableReader& binding : body.tables("binding")) {
      if (named_target(binding, bodies).name == body.text("name"))
        binding.fail("to", "names the body itself; name another");
    }
    for (const TableReader& seam : body.tables("seam")) {
      if (seam.find("to") && named_target(seam, bodies).kind != BodyKind::cloth)
        seam.fail("to", "names a body that is not cloth; tie cloth to that with a binding");
    }
  }
}

void make_solids_arap(const TableReader& scene, std::vector<BodyDescription>& bodies) {
  const std::vector<TableReader> tables = scene.tables("body");
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (bodies[i].kind != BodyKind::solid || bodies[i].material.model == MaterialModel::arap) continue;
    tables[i]
        .table("material")
        .refuse_keys({"model"},
                     "must be \"arap\", the only solid that the solver \"pd-cloth\" has; remove the key");
    bodies[i].material.model = MaterialModel::arap;
  }
}

/// Lets --set reach every body and handle, named or not.
void add_default_names(toml::table& document) {
  for_each_table(document.get("body"), [](toml::table& body, int body_number) {
    const std::string stem = name_after(body["mesh"].value_or(""));
    body.insert("name", stem.empty() ? fmt::format("body{}", body_number) : stem);
    for_each_table(body.get("handle"), [&](toml::table& handle, int number) {
      handle.insert("name", fmt::format("{}-handle{}", body["name"].value_or(""), number));
    });
  });
}

}  // namespace

toml::table parse_document(std::string_view text, const std::filesystem::path& path) {
  try {
    return toml::parse(text, path.string());
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}:{}:{}: {}; a scene file must be TOML, saved as UTF-8", path.string(),
                                 error.source().begin.line, error.source().begin.column,
                                 error.description()));
  }
}

std::string name_after(const std::filesystem::path& file) {
  std::string name = boost::locale::conv::utf_to_utf<char>(file.stem().string());
  std::erase_if(name, [](unsigned char c) { return c == '\\' || std::iscntrl(c); });
  return name;
}

CameraDescription read_camera(const TableReader& table) {
  const CameraDescription camera{table.vector("eye"), table.vector("target")};
  if (camera.eye == camera.target) table.fail("eye", "is at the target; move one of them");
  return camera;
}

SceneDescription read_scene(toml::table& document, const std::filesystem::path& path,
                            const std::vector<std::string>& overrides) {
  if (const toml::array* bodies = document["body"].as_array()) check_body_count(bodies->size());
  add_default_names(document);
  for (const std::string& assignment : overrides) {
    apply_override(document, assignment);
    add_default_names(document);
  }

  const TableReader scene(document);
  scene.refuse_unknown_keys();
  refuse_repeated_names(scene);

  SceneDescription description{.name = name_after(path),
                               .summary = scene.text("summary"),
                               .frames = scene.integer("frames"),
                               .detail = scene.number("detail"),
                               .settings = {},
                               .ground_height = read_ground_height(scene),
                               .camera = read_optional_camera(scene),
                               .bodies = {}};
  for (const TableReader& body : scene.tables("body")) {
    description.bodies.push_back(read_body(body, path.parent_path()));
  }
  description.settings = read_settings(scene, description.bodies);
  if (description.settings.solver == SolverKind::pd_cloth) make_solids_arap(scene, description.bodies);
  refuse_loose_ties(scene, description.bodies);
  if (description.bodies.empty()) {
    throw InputError(fmt::format("{}: the scene has no body; add a [[body]] table", path.string()));
  }
  return description;
}

}  // namespace pliant
