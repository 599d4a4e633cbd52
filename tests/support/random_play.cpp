#include "tests/support/random_play.hpp"

#include <cmath>

#include "engine/mesh/bounds.hpp"
#include "tests/support/random_vectors.hpp"

namespace pliant::test {

void drag_at_random(SceneRun& run, int frames, unsigned seed) {
  Random random(seed);
  const auto any_of = [&](std::size_t count) {
    return static_cast<int>(random.uniform(0, static_cast<double>(count)));
  };
  glm::dvec3 target(0);
  double size = 0;
  for (int frame = 0; frame < frames && !testing::Test::HasFailure(); ++frame) {
    if (frame % 15 == 0) {
      int body = 0;
      do {
        body = any_of(run.model().bodies.size());
      } while (!run.model().bodies[body].is_soft());
      const std::vector<glm::dvec3> positions = run.positions(body);
      target = positions[any_of(positions.size())];
      size = bounds_of(run.model().bodies[body].mesh.positions).diagonal();
      run.simulation.apply(Grab{body, target, size * random.uniform(0, 0.1)});
    }
    if (frame % 3 == 0)
      target += 0.1 * size * glm::dvec3(random.uniform(), random.uniform(), random.uniform());
    run.simulation.apply(MoveGrab{target});
    const StepReport& report = run.step();
    ASSERT_TRUE(std::isfinite(report.kinetic_energy + report.elastic_energy + report.residual));
  }
  run.simulation.apply(Release{});
}

}  // namespace pliant::test
