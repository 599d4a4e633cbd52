#include "engine/scene/write_scene.hpp"

#include "engine/scene/parameters.hpp"
#include "engine/scene/read_scene.hpp"
#include "engine/scene/toml_text.hpp"
#include "engine/scene/write_body.hpp"

namespace pliant {
namespace {

std::string top_level(const Settings& settings) {
  const Settings usual;
  TomlTable table;
  table.put("solver", choice_name("solver", settings.solver))
      .put("quasistatic", settings.quasistatic, settings.solver == SolverKind::pbng)
      .put("time_step", settings.time_step, usual.time_step)
      .put("substeps", settings.substeps, usual.substeps)
      .put("gravity", settings.gravity, usual.gravity)
      .put("iterations", settings.iterations, Settings::usual_iterations(settings.quasistatic))
      .put("tolerance", settings.tolerance, usual.tolerance)
      .put("coarse", settings.coarse, usual.coarse)
      .put("beta", choice_name("beta", settings.beta), choice_name("beta", usual.beta))
      .put("capped_steps", settings.capped_steps, usual.capped_steps)
      .put("acceleration", choice_name("acceleration", settings.acceleration),
           choice_name("acceleration", usual.acceleration))
      .put("residual_forwarding", settings.residual_forwarding, usual.residual_forwarding)
      .put("local_global", settings.local_global, usual.local_global)
      .put("sweeps", settings.sweeps, usual.sweeps)
      .put("fused_sweeps", settings.fused_sweeps, usual.fused_sweeps)
      .put("warm_start", settings.warm_start, usual.warm_start);
  return table.lines();
}

std::string tables(const Settings& settings) {
  const Settings usual;
  TomlTable contact;
  contact.put("enabled", settings.contact.enabled, usual.contact.enabled)
      .put("dhat", settings.contact.dhat)
      .put("kappa", settings.contact.kappa)
      .put("friction", settings.contact.friction, usual.contact.friction);
  std::string text = contact.empty() ? "" : contact.under("[contact]");
  if (settings.solver != SolverKind::pd_cloth || settings.air == usual.air) return text;
  return text + TomlTable()
                    .put("density", settings.air.density)
                    .put("wind", settings.air.wind, usual.air.wind)
                    .put("gusts", settings.air.gusts, usual.air.gusts)
                    .under("[air]");
}

}  // namespace

std::string settings_text(const Settings& settings) { return top_level(settings) + tables(settings); }

std::string scene_text(const SceneDescription& scene, const std::filesystem::path& directory) {
  const SceneDescription usual;
  std::string text = TomlTable()
                         .put("summary", scene.summary, usual.summary)
                         .put("frames", scene.frames, usual.frames)
                         .put("detail", scene.detail, usual.detail)
                         .lines() +
                     settings_text(scene.settings);
  if (scene.ground_height) text += TomlTable().put("height", *scene.ground_height).under("[ground]");
  if (scene.camera)
    text += TomlTable().put("eye", scene.camera->eye).put("target", scene.camera->target).under("[camera]");
  for (const BodyDescription& body : scene.bodies) text += body_text(body, directory);
  return text;
}

void check_description(SceneDescription scene) {
  // A mesh that is in memory serves, though its file has gone.
  for (BodyDescription& body : scene.bodies) {
    if (std::holds_alternative<MeshFile>(body.shape))
      body.shape = body.kind == BodyKind::cloth ? Shape(SheetShape{}) : SphereShape{};
  }
  toml::table document = parse_document(scene_text(scene, {}), "");
  read_scene(document, scene.name, {});
}

}  // namespace pliant
