#include <fmt/format.h>
#include <fmt/ranges.h>
#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "engine/contact/findings.hpp"
#include "engine/material/material_model.hpp"
#include "engine/scene/load_scene.hpp"
#include "engine/solver/layout.hpp"
#include "engine/solver/solver.hpp"
#include "tests/support/random_play.hpp"
#include "tests/support/random_vectors.hpp"
#include "tests/support/scene_run.hpp"

namespace pliant::test {
namespace {

/// Up to three bodies, well apart, that are thrown at the ground. Everything scales with their size.
class SceneMaker {
 public:
  explicit SceneMaker(unsigned seed) : random_(seed) {}

  std::string scene() {
    const std::string_view solver = one_of<std::string_view>({"pncg", "pbng", "pd-cloth"});
    std::string text = fmt::format(
        "solver = '{}'\n{}time_step = {}\niterations = {}\ncontact.friction = {}\nground = {{}}\n", solver,
        solver == "pbng" ? "quasistatic = false\n" : "", std::sqrt(size_ / g) * power(-1.7, -0.7),
        one_of({1, 2, 5, 20, 100}), one_of({0.0, 0.3, 1.0}));
    for (int body = 0, count = one_of({1, 2, 3}); body < count; ++body) {
      const bool is_cloth = solver == "pd-cloth" && (body == 0 || one_of({false, true}));
      text += "[[body]]\n" + (is_cloth ? cloth() : solid(solver == "pd-cloth"));
      const double speed = std::sqrt(g * size_) * one_of({0.0, 1.0, 1.0}) * power(-1, 1.3);
      text += fmt::format("rotate = {}\n", std::array{180 * unit(), 180 * unit(), 180 * unit()});
      text += fmt::format("position = {}\n",
                          std::array{0.3 * size_ * unit(), size_ * (1 + 1.9 * body), 0.3 * size_ * unit()});
      text += fmt::format("velocity = {}\n", std::array{0.2 * speed * unit(), -speed, 0.2 * speed * unit()});
    }
    return text;
  }

 private:
  double unit() { return random_.uniform(); }
  double power(double low, double high) { return std::pow(10, random_.uniform(low, high)); }
  std::size_t index(std::size_t count) {
    return static_cast<std::size_t>(random_.uniform(0, static_cast<double>(count)));
  }
  template <class T>
  T one_of(std::initializer_list<T> values) {
    return values.begin()[index(values.size())];
  }

  std::string solid(bool must_be_arap) {
    const double density = power(1, 4);
    std::string text = one_of({false, true})
                           ? fmt::format("sphere.radius = {}\ntets = 150\n", size_ / 2)
                           : fmt::format("box = {{ size = {}, cells = [3, 2, 3] }}\n",
                                         std::array{size_, size_ * power(-0.7, 0), size_ * power(-0.3, 0)});
    text += fmt::format("material.model = '{}'\n",
                        material_model_names[must_be_arap ? 0 : index(material_model_names.size())]);
    text += fmt::format("material.young = {}\n", density * g * size_ * power(0, 4));
    return text +
           fmt::format("material.density = {}\nmaterial.poisson = {}\n", density, random_.uniform(0, 0.49));
  }

  std::string cloth() {
    const double density = size_ * power(-2, 1);
    const double stretch = density * g * size_ * power(1, 4);
    return fmt::format(
        "sheet = {{ size = [{0}, {0}], cells = [6, 6] }}\nmaterial = {{ stretch = {1}, bend = {2}, density = "
        "{3} }}\n",
        size_, stretch, stretch * size_ * size_ * power(-9, -4), density);
  }

  Random random_;
  double size_ = power(-3, 1.5);
};

/// SceneRun judges the surfaces. Nothing touches at the start, so contacts hold no energy then.
void check_scene(unsigned seed) {
  const std::string text = SceneMaker(seed).scene();
  SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, text));
  SceneRun run(text);
  const auto of_bodies = [&](const auto& energy) {
    double sum = 0;
    for (int body = 0; body < std::ssize(run.model().bodies); ++body)
      sum += run.model().bodies[body].mass * energy(body);
    return sum;
  };
  const auto potential = [&] { return of_bodies([&](int body) { return g * run.centre_of_mass(body).y; }); };
  const double first_potential = potential();
  const double first_kinetic = of_bodies([&](int body) {
    const glm::dvec3 velocity = run.model().description.bodies[body].velocity;
    return glm::dot(velocity, velocity) / 2;
  });

  double gained = 0;
  double exchanged = 0;
  for (int frame = 0; frame < 40; ++frame) {
    const StepReport& report = run.step();
    const double kinetic = report.kinetic_energy - first_kinetic;
    const double lifted = potential() - first_potential;
    const double total = kinetic + lifted + report.elastic_energy + report.contact_energy;
    ASSERT_TRUE(std::isfinite(total + report.residual)) << "frame " << frame;
    gained = std::max(gained, total);
    exchanged = std::max({exchanged, -kinetic, -lifted});
  }
  EXPECT_LE(gained, 0.01 * exchanged);
}

TEST(RandomScenes, NeverIntersectNorGainEnergy) {
  for (unsigned seed = 0; seed < 100; ++seed) check_scene(seed);
}

TEST(RandomScenes, DISABLED_NorDoAThousand) {
  for (unsigned seed = 0; seed < 1000; ++seed) check_scene(seed);
}

/// A stiff box that is thrown at the ground, with one iteration to stop it.
std::string toppling_from(double height) {
  return fmt::format(R"(
iterations = 1
quasistatic = false
ground = {{}}
[[body]]
box = {{ size = [0.2, 1, 0.2], cells = [2, 5, 2] }}
rotate = [0, 0, 40]
position = [0, {}, 0]
velocity = [0, -5, 0]
material = {{ model = "arap", young = 1e8 }}
)",
                     height);
}

// Standing still would also gain none.
TEST(TakingBackEnergy, LetsAStiffBodyToppleAndAnotherFlyOnAtABudgetOfOne) {
  for (const char* solver : {"solver=pncg", "solver=pbng", "solver=pd-cloth"}) {
    SceneRun run(toppling_from(0.6) + R"(
[[body]]
box = { cells = [1, 1, 1] }
position = [3, 200, 0]
velocity = [2, 0, 0]
material.model = "arap"
)",
                 {solver});
    double lowest = 1;
    for (int frame = 0; frame < 600; ++frame) {
      run.step();
      lowest = std::min(lowest, run.centre_of_mass(0).y);
    }
    EXPECT_LT(lowest, 0.15) << solver;
    EXPECT_NEAR(run.centre_of_mass(1).x, 15, 1e-3) << solver;
  }
}

TEST(TakingBackEnergy, BlamesNoStepForWhatAnEditOrTheStartPutThere) {
  constexpr std::string_view slider = R"(
quasistatic = false
iterations = 5
tolerance = 0
contact.friction = 0
ground = {}
[[body]]
box = { size = [0.2, 0.2, 0.2], cells = [2, 2, 2] }
position = [0, 0.10025, 0]
velocity = [0.05, 0, 0]
material = { model = "arap", young = 1e7 }
)";
  const auto expect_to_slide_on = [](SceneRun& run) {
    run.step(2);
    EXPECT_NEAR(run.momentum().x / run.model().bodies[0].mass, 0.05, 0.02);
  };
  for (const char* solver : {"solver=pncg", "solver=pbng", "solver=pd-cloth"}) {
    SCOPED_TRACE(solver);
    SceneRun pressed(slider, {solver, "contact.dhat=0.001"});
    expect_to_slide_on(pressed);

    SceneRun edited(slider, {solver});
    edited.step(3);
    Settings wider = edited.simulation.settings();
    wider.contact.dhat = 0.004;
    edited.simulation.apply(ChangeSettings{wider});
    expect_to_slide_on(edited);
  }
}

// Contacts are sought only a little beyond the reach, so one that grew further could take in pairs unawares.
TEST(TakingBackEnergy, LetsAReachGrowOnlyOnceInAStep) {
  const Model model = build_model(parse_scene(toppling_from(0.5) + R"(
[[body]]
box = { cells = [1, 1, 1] }
position = [3, 0.5001, 0]
velocity = [0, 9, 0]
)",
                                              "test"));
  const Settings& settings = model.description.settings;
  const std::shared_ptr<Device> device = make_cpu_device(1);
  const auto solver = device->make_solver(settings.solver, model, lay_out(model, model.positions()));
  solver->start(settings);
  for (int frame = 1; frame <= 8; ++frame) {
    const float before = solver->reaches()[1];
    solver->step(settings, settings.time_step, frame * settings.time_step);
    EXPECT_FLOAT_EQ(solver->reaches()[1], look_ahead * before) << frame;
  }
}

class Soak : public testing::TestWithParam<std::string> {};

TEST_P(Soak, DISABLED_MemoryStaysFlatThroughAHundredThousandStepsOfDragging) {
  SceneRun run("iterations = 10\nground = {}\n" + GetParam() + R"(
[[body]]
box = { cells = [2, 2, 2] }
position = [0, 0.51, 0]
handle = [{ region = { min = [-1, -1, -1], max = [-0.49, 0.1, 1] } }]
)");
  std::vector<std::size_t> heaps;
  heaps.reserve(100);
  for (unsigned part = 0; part < 100 && !HasFailure(); ++part) {
    drag_at_random(run, 1000, part);
    run.reports.clear();
    heaps.push_back(mallinfo2().uordblks + mallinfo2().hblkhd);
  }
  ASSERT_FALSE(HasFailure());
  // Lists grow on the rare occasions when there are more contacts than ever. A leak grows in every part.
  const auto rises = std::ranges::count(std::views::pairwise_transform(heaps, std::less()), true);
  EXPECT_LE(rises, 10) << fmt::format("{}", heaps);
  EXPECT_LT(heaps.back(), heaps.front() + heaps.front() / 4);
}

const std::string second_box =
    "[[body]]\nbox = { cells = [2, 2, 2] }\nposition = [0.2, 1.53, 0]\nhandle = [{ region = { min = [0.69, "
    "2, -1], max = [1, 3, 1] } }]";
INSTANTIATE_TEST_SUITE_P(EachSolver, Soak,
                         testing::Values(second_box, "solver = 'pbng'\nquasistatic = false\n" + second_box,
                                         "[[body]]\nsheet.cells = [5, 5]\nposition = [0, 1.1, 0]\nhandle = "
                                         "[{ region = { min = [-1, 0, -1], max = [-0.49, 2, 1] } }]"));

}  // namespace
}  // namespace pliant::test
