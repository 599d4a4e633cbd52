
#include "engine/scene/load_scene.hpp"
#include "tests/support/random_play.hpp"

namespace pliant::test {
namespace {

class PresetRun : public testing::TestWithParam<std::string> {
 protected:
  /// Every frame is judged by the oracle. No handle may lag by a hundredth of a metre.
  static void play(const std::vector<std::string>& overrides, int threads) {
    SceneRun run(load_scene(GetParam(), overrides), make_cpu_device(threads));
    run.finish();
    for (const StepReport& report : run.reports) {
      for (const HandleReport& handle : report.handles)
        ASSERT_LT(handle.lag, 0.01) << "at " << report.time << " s";
    }
  }
};

TEST_P(PresetRun, StartsWithoutIntersections) {
  play({load_scene(GetParam()).settings.solver == SolverKind::pncg ? "frames=60" : "frames=20"}, 1);
}

// scripts/test-presets runs these.
TEST_P(PresetRun, DISABLED_PlaysAsShippedWithFiveIterationsWhileDragged) {
  SceneRun run(load_scene(GetParam(), {"iterations=5"}), make_cpu_device());
  drag_at_random(run, run.model().description.frames, 1);
}
TEST_P(PresetRun, DISABLED_PlaysAsShipped) { play({}, 0); }
TEST_P(PresetRun, DISABLED_PlaysAtThePapersSize) { play({"detail=1"}, 0); }

std::vector<std::string> preset_names() {
  std::vector<std::string> names;
  for (const Preset& preset : presets()) {
    if (load_scene(preset.name).settings.solver != SolverKind::pbng) names.push_back(preset.name);
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(Each, PresetRun, testing::ValuesIn(preset_names()), [](const auto& parameter) {
  std::string name = parameter.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(Presets, TheLettersFallUnderFullGravity) {
  SceneRun run(load_scene("letters-48"));
  const int top = static_cast<int>(run.model().bodies.size()) - 1;
  const double time = run.step(10).time;
  EXPECT_NEAR(run.momentum(top).y / run.model().bodies[top].mass / time, -9.81, 0.01);
}

}  // namespace
}  // namespace pliant::test
