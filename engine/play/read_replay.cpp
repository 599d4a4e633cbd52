#include <fmt/core.h>

#include <array>
#include <boost/algorithm/string/predicate.hpp>

#include "engine/error.hpp"
#include "engine/input_files.hpp"
#include "engine/play/replay_file.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/scene/overrides.hpp"
#include "engine/scene/read_scene.hpp"
#include "engine/scene/read_settings.hpp"
#include "engine/scene/table_reader.hpp"

namespace pliant {
namespace {

using enum ParameterType;

enum class Action { grab, move, release, pin, unpin, throw_ball, set, edit, use_modes };
constexpr auto action_names = std::to_array<std::string_view>(
    {"grab", "move", "release", "pin", "unpin", "throw", "set", "edit", "use-modes"});

constexpr Interval counts{0, 1e9};

constexpr auto schema = std::to_array<Parameter>({{"replay_version", integer, "", counts},
                                                  {"name", text},
                                                  {"frames", integer, "", counts},
                                                  {"device", text, "", {}, "''"},
                                                  {"fingerprint", text, "", {}, "''"},
                                                  {"scene", text},
                                                  {"cue.frame", integer, "", counts},
                                                  {.name = "cue.do", .type = choice, .choices = action_names},
                                                  {"cue.body", integer, "", counts},
                                                  {"cue.point", vector, "m"},
                                                  {"cue.radius", number, "m", {.min = 0}},
                                                  {"cue.firm", flag, "", {}, "false"},
                                                  {"cue.turn", vector, "°", {}, "[0, 0, 0]"},
                                                  {"cue.pin", integer, "", counts},
                                                  {"cue.velocity", vector, "m/s"},
                                                  {"cue.text", text},
                                                  {"camera.frame", integer, "", counts},
                                                  {"camera.eye", vector, "m"},
                                                  {"camera.target", vector, "m"}});

/// Reads the scenes and settings that a replay holds as text.
class Reader {
 public:
  Reader(std::filesystem::path path, const std::vector<std::string>& overrides)
      : path_(std::move(path)), overrides_(overrides) {}

  [[nodiscard]] Replay read() {
    const toml::table document = parse_document(read_whole(path_), path_);
    const TableReader file = TableReader(document).with_schema(schema);
    if (file.integer("replay_version") > replay_version)
      file.fail("replay_version",
                fmt::format("is newer than {}, which this Pliant reads; upgrade it", replay_version));
    file.refuse_unknown_keys();
    name_ = name_after(file.text("name") + ".toml");  // It becomes part of files' names.

    Replay replay{.scene = scene(embedded(file.text("scene"), "the scene"), overrides_),
                  .frames = file.integer("frames"),
                  .modes_are_cued = true,
                  .device = file.text("device"),
                  .fingerprint = overrides_.empty() ? file.text("fingerprint") : ""};
    for (const TableReader& cue : file.tables("cue")) {
      cue.refuse_unknown_keys();
      const long frame = cue.integer("frame");
      if (frame > replay.frames || (!replay.cues.empty() && frame < replay.cues.back().frame))
        cue.fail("frame", "is before the last cue's, or past the replay's frames; put the cues in order");
      replay.cues.push_back({frame, command(cue, frame)});
    }
    for (const TableReader& camera : file.tables("camera")) {
      camera.refuse_unknown_keys();
      replay.cameras[camera.integer("frame")] = read_camera(camera);
    }
    return replay;
  }

 private:
  [[nodiscard]] toml::table embedded(const std::string& contents, std::string_view which) const {
    return parse_document(contents, fmt::format("{} ({})", path_.string(), which));
  }

  [[nodiscard]] SceneDescription scene(toml::table document,
                                       const std::vector<std::string>& overrides) const {
    SceneDescription description = read_scene(document, path_, overrides);
    description.name = name_;
    return description;
  }

  /// The first scene has vetted the overrides, so one that fails here names a body that is not in this text.
  [[nodiscard]] toml::table changed(const TableReader& cue, long frame) const {
    toml::table document = embedded(cue.text("text"), fmt::format("the change at frame {}", frame));
    for (const std::string& assignment : overrides_) {
      try {
        apply_override(document, assignment);
      } catch (const InputError&) {
        continue;
      }
    }
    return document;
  }

  [[nodiscard]] Command command(const TableReader& cue, long frame) const {
    switch (static_cast<Action>(cue.choice("do"))) {
      case Action::grab:
        return Grab{cue.integer("body"), cue.vector("point"), cue.number("radius"), cue.flag("firm")};
      case Action::move:
        return MoveGrab{cue.vector("point"), cue.vector("turn")};
      case Action::release:
        return Release{};
      case Action::pin:
        return Pin{cue.integer("body"), cue.vector("point"), cue.number("radius")};
      case Action::unpin:
        return Unpin{cue.integer("pin")};
      case Action::throw_ball:
        return Throw{cue.vector("point"), cue.vector("velocity"), cue.number("radius")};
      case Action::set: {
        const toml::table document = changed(cue, frame);
        const TableReader settings(document);
        settings.refuse_unknown_keys();
        return ChangeSettings{read_settings(settings, {})};
      }
      case Action::edit:
        return ChangeScene{scene(changed(cue, frame), {})};
      case Action::use_modes:
        break;
    }
    return UseModes{};
  }

  std::filesystem::path path_;
  const std::vector<std::string>& overrides_;
  std::string name_;
};

}  // namespace

bool is_replay_file(const std::filesystem::path& path) {
  return boost::iequals(path.extension().string(), ".replay");
}

Replay load_replay(const std::string& source, const std::vector<std::string>& overrides) {
  if (is_replay_file(source)) return Reader(source, overrides).read();
  SceneDescription scene = load_scene(source, overrides);
  const long frames = scene.frames;
  return {.scene = std::move(scene), .frames = frames};
}

}  // namespace pliant
