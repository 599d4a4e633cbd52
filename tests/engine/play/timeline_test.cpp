#include "engine/play/timeline.hpp"

#include <gmock/gmock.h>

#include <cstring>
#include <random>

#include "engine/error.hpp"
#include "engine/play/arrange.hpp"
#include "engine/play/replay_file.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/scene/write_scene.hpp"
#include "tests/support/faulty_device.hpp"
#include "tests/support/intersection_oracle.hpp"
#include "tests/support/paths.hpp"

namespace pliant::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::size_t ample = std::size_t{1} << 30;

constexpr std::string_view pile = R"(
iterations = 15
[ground]
[[body]]
name = "wall"
kind = "collider"
box = { size = [0.1, 1, 1], cells = [1, 1, 1] }
position = [-0.4, 0.4, 0]
[[body]]
name = "lower"
box = { size = [0.4, 0.3, 0.4], cells = [3, 2, 3] }
position = [0, 0.16, 0]
material.model = "arap"
[[body]]
name = "upper"
box = { size = [0.3, 0.2, 0.3], cells = [3, 2, 3] }
position = [0.03, 0.44, 0.02]
material.model = "arap"
)";

constexpr std::string_view sheet =
    "[[body]]\nname = 'sheet'\nsheet = { size = [0.6, 0.6], cells = [8, 8] }\nposition = [0, 0.56, 0]\n";

Replay live(std::string_view text, const std::vector<std::string>& overrides = {}) {
  return {.scene = parse_scene(text, "pile.toml", overrides), .modes_are_cued = true};
}

/// Does one of all that the viewer can.
class RandomUser {
 public:
  explicit RandomUser(unsigned seed) : random_(seed) {}

  Command command(const Simulation& simulation) {
    const Model& model = simulation.model();
    const int body = pick(static_cast<int>(model.bodies.size()));
    const glm::dvec3 point = simulation.positions()[model.bodies[body].first_vertex + pick(8)];
    SceneDescription setup = setup_of(model, simulation.settings(), simulation.marks());
    if (simulation.lacks_modes() && pick(3) == 0) return UseModes{};
    switch (pick(14)) {
      case 0:
      case 1:
        return Grab{body, point, 0.15, pick(2) == 0};
      case 2:
        return Release{};
      case 3:
        return pick(2) == 0 ? Command(Pin{body, point, 0.1}) : Unpin{1 + pick(2)};
      case 4:
        return Throw{point + glm::dvec3(0, 0.2, 0), 2.0 * vector(), 0.06};
      case 5:
        setup.settings.solver = static_cast<SolverKind>(pick(3));
        setup.settings.quasistatic = setup.settings.solver == SolverKind::pbng && pick(3) == 0;
        return ChangeSettings{setup.settings};
      case 6:
        setup.settings.time_step = 0.004 * (1 + pick(4));
        setup.settings.contact.dhat = pick(2) == 0 ? std::optional(0.003 * (1 + pick(3))) : std::nullopt;
        setup.settings.residual_forwarding = pick(2);
        setup.settings.local_global = pick(3) == 0;
        setup.settings.coarse = pick(4) > 0;
        return ChangeSettings{setup.settings};
      case 7:
        setup.bodies[1].material.young = 5e4 * (1 + pick(9));
        return ChangeScene{setup};
      case 8:
        setup.bodies[2].position += 0.2 * vector() + glm::dvec3(0, 0.2, 0);
        return ChangeScene{setup};
      default:
        return MoveGrab{point + 0.1 * vector(), 40.0 * vector()};
    }
  }

  /// Returns the positions at each frame, the first too.
  std::vector<std::vector<glm::dvec3>> play(Timeline& timeline, int frames) {
    std::vector<std::vector<glm::dvec3>> seen{timeline.simulation().positions()};
    for (int frame = 0; frame < frames; ++frame) {
      try {
        if (pick(3) > 0) timeline.apply(command(timeline.simulation()));
      } catch (const InputError&) {
        ++refusals;
      }
      timeline.step();
      seen.push_back(timeline.simulation().positions());
      if (timeline.simulation().settings().solver == SolverKind::pbng) continue;
      EXPECT_EQ(find_intersection(timeline.simulation().model(), seen.back()), std::nullopt)
          << "frame " << frame;
    }
    return seen;
  }

  int pick(int count) { return static_cast<int>(random_() % count); }

  int refusals = 0;

 private:
  glm::dvec3 vector() {
    std::uniform_real_distribution<double> coordinate(-1, 1);
    return {coordinate(random_), coordinate(random_), coordinate(random_)};
  }

  std::mt19937 random_;
};

void seek(Timeline& timeline, long frame) {
  timeline.approach(frame);
  while (timeline.frame() < frame) timeline.step();
}

void expect_repeats(int seed) {
  constexpr int frames = 50;
  SCOPED_TRACE(seed);
  const std::vector<std::string> overrides[] = {{}, {"solver=pbng", "quasistatic=false"}, {}};
  Timeline timeline(live(std::string(pile) + std::string(seed % 3 == 2 ? sheet : ""), overrides[seed % 3]),
                    nullptr, make_cpu_device(1), ample);
  RandomUser user(seed);
  user.play(timeline, 20);
  seek(timeline, 0);  // All of that is undone by the next command.
  timeline.apply(Pin{1, {0, 0, 0}, 0});
  const auto seen = user.play(timeline, frames);
  ASSERT_EQ(timeline.replay().frames, frames);
  EXPECT_LT(user.refusals, frames / 2);

  for (int rewind = 0; rewind < 6; ++rewind) {
    seek(timeline, user.pick(frames));
    for (int step = 0; step < 8 && timeline.frame() < frames; ++step) {
      timeline.step();
      ASSERT_TRUE(timeline.simulation().positions() == seen[timeline.frame()])
          << "frame " << timeline.frame();
    }
  }

  TempDir folder;
  const Replay read =
      load_replay(folder.write("a.replay", replay_text(timeline.signed_replay(), folder.path())));
  Timeline again(read, nullptr, make_cpu_device(2));
  while (again.frame() < frames) {
    again.step();
    ASSERT_TRUE(again.simulation().positions() == seen[again.frame()]) << "frame " << again.frame();
  }
  EXPECT_EQ(fingerprint(again.simulation()), read.fingerprint);
}

TEST(RandomPlay, IsRepeatedBitForBitAfterRewindsAndFromItsFile) {
  for (int seed = 0; seed < 9; ++seed) expect_repeats(seed);
}

// It takes about five minutes.
TEST(RandomPlay, DISABLED_IsRepeatedForManySeeds) {
  for (int seed = 9; seed < 300; ++seed) expect_repeats(seed);
}

TEST(Timeline, KeepsItsMemoryBoundedAndStillFindsEveryFrame) {
  constexpr std::size_t bound = 300'000;
  Timeline timeline(live(pile), nullptr, make_cpu_device(1), bound);
  std::vector<std::string> seen{fingerprint(timeline.simulation())};
  for (int frame = 0; frame < 400; ++frame) {
    timeline.step();
    seen.push_back(fingerprint(timeline.simulation()));
    ASSERT_LE(timeline.history_bytes(), bound);
  }
  EXPECT_GT(timeline.history_bytes(), bound / 2);
  for (const long frame : {399, 0, 217, 3, 400}) {
    seek(timeline, frame);
    EXPECT_EQ(fingerprint(timeline.simulation()), seen[frame]);
  }
}

TEST(Timeline, LetsGoOfWhatAHandHeldAtAnotherTime) {
  Timeline timeline(live(pile), nullptr, make_cpu_device(1), ample);
  timeline.apply(Grab{2, {0, 0.5, 0}, 0.1});
  for (int frame = 0; frame < 6; ++frame) timeline.step();
  seek(timeline, 3);
  timeline.apply(Release{});
  EXPECT_EQ(timeline.replay().frames, 6);
  EXPECT_TRUE(timeline.simulation().is_grabbed());
  timeline.apply(Pin{1, {0, 0, 0}, 0.1});
  timeline.step();
  EXPECT_EQ(timeline.replay().frames, 4);
  EXPECT_FALSE(timeline.simulation().is_grabbed());
}

TEST(Timeline, PlaysOnWithoutACueThatNoLongerFits) {
  Replay replay = live(pile);
  replay.frames = 3;
  replay.cues = {{1, Pin{7, {0, 0, 0}, 1}}, {1, Pin{1, {0, 0, 0}, 1}}};
  Timeline timeline(replay, nullptr, make_cpu_device(1));
  while (timeline.frame() < 3) timeline.step();
  EXPECT_THAT(timeline.take_refusals(), testing::ElementsAre(HasSubstr("frame 1")));
  EXPECT_EQ(timeline.simulation().marks().pins.size(), 1U);
}

TEST(Timeline, GoesBackFromNaNAndNamesTheBody) {
  for (const char* solver : {"solver=pncg", "solver=pbng", "solver=pd-cloth"}) {
    const auto device = std::make_shared<FaultyDevice>();
    device->fails_after = 0.075;
    Timeline timeline(live(pile, {solver, "quasistatic=false"}), nullptr, device, ample);
    for (int frame = 0; frame < 7; ++frame) timeline.step();
    const std::vector<glm::dvec3> good = timeline.simulation().positions();
    EXPECT_THAT([&] { timeline.step(); }, ThrowsMessage<std::runtime_error>(HasSubstr("'upper'"))) << solver;
    EXPECT_EQ(timeline.frame(), 7);
    EXPECT_TRUE(timeline.simulation().positions() == good) << solver;
    device->fails_after = INFINITY;
    EXPECT_DOUBLE_EQ(timeline.step().time, 0.08);
  }
}

TEST(Timeline, GivesItsReplayAfterTheDeviceIsLost) {
  const auto device = std::make_shared<FaultyDevice>();
  Timeline timeline(live(pile, {}), nullptr, device, ample);
  for (int frame = 0; frame < 3; ++frame) timeline.step();
  device->is_lost = true;
  const Replay replay = timeline.signed_replay();
  EXPECT_EQ(replay.frames, 3);
  EXPECT_EQ(replay.fingerprint, "");
}

/// As the first version of the format has it. Users' files look like this, so it must never be edited.
constexpr std::string_view version_1 = R"(replay_version = 1
name = "old"
frames = 4
device = "cpu: AVX2"
fingerprint = "0123456789abcdef"
scene = "solver = \"pncg\"\n\n[[body]]\nname = \"a\"\nbox = { size = [1, 1, 1], cells = [2, 2, 2] }\n"
cue = [
  { frame = 0, do = "grab", body = 0, point = [0.5, 0.5, 0.5], radius = 0.1, firm = true },
  { frame = 0, do = "move", point = [0.5, 0.6, 0.5], turn = [0, 10, 0] },
  { frame = 1, do = "release" },
  { frame = 1, do = "pin", body = 0, point = [0, 0, 0], radius = 0.2 },
  { frame = 2, do = "unpin", pin = 1 },
  { frame = 2, do = "throw", point = [0, 3, 0], velocity = [1, 0, 0], radius = 0.1 },
  { frame = 2, do = "set", text = "solver = \"pncg\"\niterations = 7\n" },
  { frame = 3, do = "edit", text = "solver = \"pd-cloth\"\n[[body]]\nname = \"b\"\nsheet.cells = [4, 4]\n" },
  { frame = 3, do = "use-modes" },
]
camera = [
  { frame = 2, eye = [1, 2, 3], target = [0, 1, 0] },
]
)";

TEST(ReplayFile, Version1IsReadWholeAndPlays) {
  TempDir folder;
  const Replay replay = load_replay(folder.write("a.REPLAY", version_1));
  ASSERT_EQ(replay.cues.size(), 9U);
  EXPECT_EQ(replay.cues[0].command, Command(Grab{0, {0.5, 0.5, 0.5}, 0.1, true}));
  EXPECT_EQ(replay.cues[1].command, Command(MoveGrab{{0.5, 0.6, 0.5}, {0, 10, 0}}));
  EXPECT_EQ(replay.cues[5].command, Command(Throw{{0, 3, 0}, {1, 0, 0}, 0.1}));
  EXPECT_TRUE(load_replay(folder.write("b.replay", replay_text(replay, folder.path()))) == replay);

  Timeline timeline(replay, nullptr, make_cpu_device(1));
  EXPECT_EQ(timeline.camera(), std::nullopt);
  seek(timeline, 0);
  while (timeline.frame() < 4) timeline.step();
  EXPECT_EQ(timeline.camera()->eye, glm::dvec3(1, 2, 3));
  EXPECT_EQ(timeline.simulation().model().description.bodies.at(0).name, "b");
  EXPECT_FALSE(timeline.simulation().lacks_modes());
}

TEST(ReplayFile, OverridesWinOverEveryLaterChange) {
  TempDir folder;
  const Replay replay =
      load_replay(folder.write("a.replay", version_1), {"iterations=500", "body.a.damping=0.5"});
  EXPECT_EQ(replay.scene.bodies[0].damping, 0.5);
  EXPECT_EQ(replay.scene.settings.iterations, 500);
  EXPECT_EQ(std::get<ChangeSettings>(replay.cues[6].command).settings.iterations, 500);
  EXPECT_EQ(std::get<ChangeScene>(replay.cues[7].command).scene.settings.iterations, 500);
  EXPECT_EQ(replay.fingerprint, "");
  EXPECT_THROW(load_replay(folder.path() / "a.replay", {"body.c.damping=1"}), InputError);
}

TEST(ReplayFile, NamesWhatIsWrongWithIt) {
  TempDir folder;
  for (const auto& [sound, spoilt, cause] :
       {std::array{"version = 1", "version = 2\nmore = 1", "upgrade"},
        {"frame = 1, do = \"release\"", "frame = 3, do = \"release\"", "in order"},
        {"\"unpin\"", "\"unpick\"", ":12: cue.5.do must be"},
        {"iterations = 7", "iterations = 0", "the change at frame 2"},
        {"camera = [", "camera = [[", "TOML"}}) {
    std::string text(version_1);
    text.replace(text.find(sound), std::strlen(sound), spoilt);
    EXPECT_THAT([&] { load_replay(folder.write("a.replay", text)); },
                ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

TEST(SceneText, ReadsBackAsEveryPreset) {
  for (const Preset& preset : presets()) {
    const SceneDescription scene = load_scene(preset.name);
    EXPECT_TRUE(parse_scene(scene_text(scene, "."), preset.name + ".toml") == scene) << preset.name;
  }
}

TEST(SceneText, KeepsEveryKeyOddTextAndTheWayToAMesh) {
  TempDir folder;
  create_directories(folder.path() / "saved");
  folder.write("a \"b\".obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  SceneDescription scene = parse_scene(R"(summary = "two\nlines, \u00e9 and \"\"\" \\"
frames = 7
detail = 0.5
time_step = 1e-9
substeps = 3
gravity = [-0.0, 0.1, 1e6]
iterations = 9
tolerance = 0
coarse = false
beta = "hager-zhang"
capped_steps = true
acceleration = "none"
residual_forwarding = 0.30000000000000004
local_global = true
sweeps = 4
fused_sweeps = 2
warm_start = true
contact = { enabled = false, dhat = 1e-3, kappa = 1e18, friction = 0 }
air = { density = 0, wind = [1, 2, 3], gusts = 1 }
camera = { eye = [1, 2, 3], target = [4, 5, 6] }
[[body]]
name = "[x] = 'y' #"
kind = "cloth"
mesh = 'a "b".obj'
pressure = -2
material = { warp = 5, weft = 7, shear = 3, bend = 0, density = 2, strain_limit = 0.1 }
)",
                                       folder.path() / "odd.toml");
  SceneDescription read =
      parse_scene(scene_text(scene, folder.path() / "saved"), folder.path() / "saved/odd.toml");
  std::filesystem::path& mesh = std::get<MeshFile>(read.bodies[0].shape).path;
  EXPECT_EQ(mesh, folder.path() / "saved/../a \"b\".obj");
  mesh = mesh.lexically_normal();
  EXPECT_TRUE(read == scene);
  EXPECT_TRUE(std::signbit(read.settings.gravity.x));

  scene.bodies[0].fabric.density = -1;
  EXPECT_THAT([&] { check_description(scene); },
              ThrowsMessage<InputError>(testing::StartsWith("body.[x] = 'y' #.material.density")));
}

}  // namespace
}  // namespace pliant::test
