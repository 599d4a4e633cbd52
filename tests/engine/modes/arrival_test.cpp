#include <gmock/gmock.h>

#include "engine/error.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/solver/pd_cloth/modes.hpp"
#include "tests/support/pinned_sheet.hpp"
#include "tests/support/scene_run.hpp"

namespace pliant::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

void change_solver(Simulation& simulation, SolverKind kind) {
  Settings settings = simulation.settings();
  settings.solver = kind;
  simulation.apply(ChangeSettings{settings});
}

std::vector<glm::dvec3> after_steps(Simulation& simulation, int count) {
  for (int step = 0; step < count; ++step) simulation.step();
  return simulation.positions();
}

/// The parameter chooses the iteration.
class ModesArrival : public testing::TestWithParam<const char*> {
 protected:
  std::shared_ptr<const Model> model = std::make_shared<Model>(
      build_model(parse_scene(pinned_sheet, "sheet.toml", {GetParam(), "iterations=8"})));
  Simulation late{model, make_cpu_device(1), model->description.settings, ModeSource::commanded};
  UseModes arrival{find_modes(*model)};
};

TEST_P(ModesArrival, BeforeTheFirstStepIsTheSameAsWaiting) {
  Simulation waited(model, make_cpu_device(1));
  EXPECT_FALSE(waited.lacks_modes());
  EXPECT_TRUE(late.lacks_modes());
  late.apply(arrival);
  EXPECT_FALSE(late.lacks_modes());
  EXPECT_EQ(after_steps(late, 5), after_steps(waited, 5));
}

TEST_P(ModesArrival, IsReplayedExactlyFromSnapshotsOnEitherSide) {
  after_steps(late, 2);
  const Snapshot without = late.snapshot();
  const auto replay = [&] {
    after_steps(late, 2);
    late.apply(arrival);
    return after_steps(late, 2);
  };
  const std::vector<glm::dvec3> first = replay();
  const Snapshot with = late.snapshot();
  const std::vector<glm::dvec3> end = after_steps(late, 3);

  late.restore(without);
  EXPECT_TRUE(late.lacks_modes());
  EXPECT_EQ(replay(), first);
  late.restore(without);
  EXPECT_NE(after_steps(late, 4), first);
  late.restore(with);
  EXPECT_EQ(after_steps(late, 3), end);
}

INSTANTIATE_TEST_SUITE_P(Iterations, ModesArrival,
                         testing::Values("local_global=false", "local_global=true", "warm_start=true"));

TEST(ModesWanted, OnlyOnceASettingUsesThem) {
  const auto model =
      std::make_shared<const Model>(build_model(parse_scene(pinned_sheet, "sheet.toml", {"coarse=false"})));
  Settings settings = model->description.settings;
  Simulation commanded(model, make_cpu_device(1), settings, ModeSource::commanded);
  Simulation waiting(model, make_cpu_device(1));
  EXPECT_FALSE(commanded.lacks_modes());
  settings.warm_start = true;
  commanded.apply(ChangeSettings{settings});
  waiting.apply(ChangeSettings{settings});
  EXPECT_TRUE(commanded.lacks_modes());
  EXPECT_FALSE(waiting.lacks_modes());
  EXPECT_THROW(commanded.apply(UseModes{std::make_shared<Modes>()}), InputError);
}

TEST(SolverChoice, ClothRefusesTheOtherSolvers) {
  SceneRun run(pinned_sheet);
  for (const SolverKind kind : {SolverKind::pncg, SolverKind::pbng}) {
    EXPECT_THAT([&] { change_solver(run.simulation, kind); },
                ThrowsMessage<InputError>(HasSubstr("'sheet': cloth needs")));
  }
  EXPECT_EQ(run.simulation.settings().solver, SolverKind::pd_cloth);
}

TEST(SolverChoice, PdClothTakesOverOnlyArapSolids) {
  constexpr std::string_view block =
      "[ground]\n[[body]]\nname = 'block'\nposition = [0, 0.51, 0]\nbox = { size = [1, 1, 1], cells = [3, 3, "
      "3] }";
  SceneRun rubber(block);
  EXPECT_THAT([&] { change_solver(rubber.simulation, SolverKind::pd_cloth); },
              ThrowsMessage<InputError>(HasSubstr("arap")));

  SceneRun arap(block, {"body.block.material.model=arap"});
  for (const SolverKind kind :
       {SolverKind::pd_cloth, SolverKind::pbng, SolverKind::pd_cloth, SolverKind::pncg}) {
    arap.step(5);
    change_solver(arap.simulation, kind);
    EXPECT_FALSE(arap.simulation.lacks_modes());
    EXPECT_NEAR(arap.centre_of_mass().y, 0.48, 0.06);
  }
}

}  // namespace
}  // namespace pliant::test
