#include "engine/play/replay_file.hpp"
#include "engine/scene/toml_text.hpp"
#include "engine/scene/write_scene.hpp"

namespace pliant {
namespace {

struct CueWriter {
  TomlTable& cue;
  const std::filesystem::path& directory;

  TomlTable& does(std::string_view action) const { return cue.put("do", action); }

  void operator()(const Grab& grab) const {
    does("grab")
        .put("body", grab.body)
        .put("point", grab.point)
        .put("radius", grab.radius)
        .put("firm", grab.firm, false);
  }
  void operator()(const MoveGrab& move) const {
    does("move").put("point", move.target).put("turn", move.turn, glm::dvec3(0));
  }
  void operator()(const Release& /*release*/) const { does("release"); }
  void operator()(const Pin& pin) const {
    does("pin").put("body", pin.body).put("point", pin.point).put("radius", pin.radius);
  }
  void operator()(const Unpin& unpin) const { does("unpin").put("pin", unpin.id); }
  void operator()(const Throw& ball) const {
    does("throw").put("point", ball.from).put("velocity", ball.velocity).put("radius", ball.radius);
  }
  void operator()(const ChangeSettings& change) const {
    does("set").put("text", settings_text(change.settings));
  }
  void operator()(const ChangeScene& change) const {
    does("edit").put("text", scene_text(change.scene, directory));
  }
  void operator()(const UseModes& /*use*/) const { does("use-modes"); }
};

}  // namespace

std::string replay_text(const Replay& replay, const std::filesystem::path& directory) {
  std::vector<TomlTable> cues;
  for (const auto& [frame, command] : replay.cues)
    std::visit(CueWriter{cues.emplace_back().put("frame", frame), directory}, command);
  std::vector<TomlTable> cameras;
  for (const auto& [frame, camera] : replay.cameras)
    cameras.push_back(TomlTable().put("frame", frame).put("eye", camera.eye).put("target", camera.target));
  return TomlTable()
      .put("replay_version", replay_version)
      .put("name", replay.scene.name)
      .put("frames", replay.frames)
      .put("device", replay.device)
      .put("fingerprint", replay.fingerprint)
      .put("scene", scene_text(replay.scene, directory))
      .put("cue", cues)
      .put("camera", cameras)
      .lines();
}

}  // namespace pliant
