#include "app/render/film.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/output_files.hpp"

namespace pliant {

Film::Film(const FilmOptions& options, const Simulation& simulation, std::shared_ptr<Device> device,
           const std::optional<CameraDescription>& camera)
    : options_(options), device_(std::move(device)) {
  view_.size = options.size;
  view_.look = options.look;
  view_.legend_high = 0;
  view_.camera.set_viewport({options.size});
  view_.camera.face(simulation.model());
  if (!options.image.empty()) prepare_file(options.image, "--image");
  if (!options.video.empty()) video_.emplace(options.video, options.size, simulation.settings().time_step);
  follow(simulation, 0, camera);
}

void Film::follow(const Simulation& simulation, double seconds,
                  const std::optional<CameraDescription>& camera) {
  if (camera) view_.camera.place(*camera);
  if (video_ && video_->wants(seconds)) video_->add(photograph(simulation), seconds);
}

void Film::finish(const Simulation& simulation, bool cut_short) {
  if (!options_.image.empty()) write_png(options_.image, photograph(simulation));
  if (video_) video_->finish(cut_short);
}

void Film::hand_over(const Simulation& simulation) {
  if (simulation.shared_model() != model_) {
    model_ = simulation.shared_model();
    geometry_.emplace(std::make_shared<const PreparedScene>(model_), *device_);
    view_.ground_height = model_->description.ground_height;
    positions_ = {device_->memory(), model_->vertex_count};
  }
  simulation.export_positions(positions_);
  geometry_->set_positions(positions_);
}

Image Film::photograph(const Simulation& simulation) {
  hand_over(simulation);
  const Insight insight = inspect(simulation, view_.look);
  geometry_->set_insight(insight);
  if (insight.paint == Paint::strain || insight.paint == Paint::stress) {
    view_.legend_high = options_.legend_high.value_or(std::max(view_.legend_high, insight.typical_high));
    legend_ = fmt::format("{:.3g}{}{}", view_.legend_high, *insight.unit ? " " : "", insight.unit);
  }
  renderer_.draw(*geometry_, view_);
  return renderer_.canvas().read();
}

}  // namespace pliant
