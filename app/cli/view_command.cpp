#include <cstdlib>

#include "app/cli/choose_device.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/interrupt.hpp"
#include "app/viewer/viewer.hpp"
#include "engine/play/replay_file.hpp"

namespace pliant {
namespace {

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value && *value;
}

}  // namespace

int view_command(const SceneOptions& scene, const DeviceOptions& device) {
  if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) return preview_command(scene, device);
  load_replay(scene.scene, scene.overrides);  // A mistake in it is reported before a window opens.
  const std::shared_ptr<Device> chosen = choose_device(device);
  announce(*chosen);
  catch_interrupts();
  return run_viewer({scene.scene, scene.overrides}, chosen, interrupted);
}

}  // namespace pliant
