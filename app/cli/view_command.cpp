#include <cstdlib>

#include "app/cli/choose_device.hpp"
#include "app/cli/commands.hpp"
#include "app/viewer/viewer.hpp"
#include "engine/scene/load_scene.hpp"

namespace pliant {
namespace {

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value && *value;
}

}  // namespace

int view_command(const SceneOptions& scene, const DeviceOptions& device) {
  if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) return preview_command(scene, device);
  SceneDescription description = load_scene(scene.scene, scene.overrides);
  const std::shared_ptr<Device> chosen = choose_device(device);
  announce(*chosen);
  return run_viewer(std::move(description), chosen);
}

}  // namespace pliant
