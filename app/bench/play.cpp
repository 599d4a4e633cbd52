#include <algorithm>

#include "app/bench/benchmark.hpp"
#include "engine/mesh/bounds.hpp"
#include "engine/play/arrange.hpp"
#include "engine/play/timeline.hpp"

namespace pliant {
namespace {

constexpr int most_frames = 120;
constexpr int rewinds = 8;

void soften(SceneDescription& scene) {
  for (BodyDescription& body : scene.bodies) {
    if (body.kind == BodyKind::solid) body.material.young *= 0.9;
    if (body.kind == BodyKind::cloth) body.fabric.bend *= 0.9;
  }
}

}  // namespace

Figures time_play(const std::shared_ptr<const Model>& model, const std::shared_ptr<Device>& device) {
  Timeline timeline({.scene = model->description, .modes_are_cued = true}, model, device,
                    Timeline::usual_history_bytes);
  const Simulation& simulation = timeline.simulation();
  if (simulation.lacks_modes()) timeline.apply(UseModes{});
  const int frames = std::clamp(model->description.frames / 2, 1, most_frames);
  double steps = 0;
  const double whole = milliseconds_of([&] {
    for (int frame = 0; frame < frames; ++frame) steps += timeline.step().ms;
  });
  Figures figures{{"step", steps / frames, "ms"},
                  {"history", 100 * (whole - steps) / steps, "% of the steps"},
                  {"history kept", static_cast<double>(timeline.history_bytes()) / 1e6, "MB"}};

  const double rewinding = milliseconds_of([&] {
    for (int rewind = 0; rewind <= rewinds; ++rewind) {
      const long frame = rewind < rewinds ? frames * (rewinds - 1 - rewind) / rewinds : frames;
      timeline.approach(frame);
      while (timeline.frame() < frame) timeline.step();
    }
  });
  figures.push_back({"rewind", rewinding / (rewinds + 1), "ms"});

  SceneDescription softer = setup_of(simulation.model(), simulation.settings(), simulation.marks());
  soften(softer);
  figures.push_back(
      {"change of material", milliseconds_of([&] { timeline.apply(ChangeScene{softer}); }), "ms"});
  if (simulation.settings().quasistatic) return figures;
  const Bounds bounds = bounds_of(simulation.positions());
  const Throw ball{bounds.max, bounds.min - bounds.max, bounds.diagonal() / 30};
  figures.push_back({"throw", milliseconds_of([&] { timeline.apply(ball); }), "ms"});
  return figures;
}

}  // namespace pliant
