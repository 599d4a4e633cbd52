#include "app/bench/rehearsal.hpp"

namespace pliant {

void at_sampled_frames(Simulation& simulation, const std::function<void()>& visit) {
  const int frames = simulation.model().description.frames;
  for (int sample = 0, frame = 0; sample < sampled_frames; ++sample) {
    for (; frame < frames * (2 * sample + 1) / (2 * sampled_frames); ++frame) simulation.step();
    visit();
  }
}

std::vector<Rehearsed> rehearse(Simulation& simulation, const Settings& settings, int frames) {
  const Snapshot start = simulation.snapshot();
  simulation.apply(ChangeSettings{settings});
  std::vector<Rehearsed> motion(frames);
  for (Rehearsed& frame : motion) frame = {simulation.step(), simulation.positions()};
  simulation.restore(start);
  return motion;
}

}  // namespace pliant
