#pragma once

#include <filesystem>
#include <optional>

#include "app/render/film_options.hpp"
#include "app/render/headless_context.hpp"
#include "app/render/renderer.hpp"
#include "app/video/video_writer.hpp"

namespace pliant {

/// Makes a video of a simulation, a picture of its end, or both, with no display.
class Film {
 public:
  /// Takes the first picture, with `camera` or else the scene's. Throws now if the files cannot be made.
  Film(const FilmOptions& options, const Simulation& simulation, std::shared_ptr<Device> device,
       const std::optional<CameraDescription>& camera = std::nullopt);

  /// Call it after each step, with the simulated time since the start. The model may have become another. A
  /// camera stays until the next is given.
  void follow(const Simulation& simulation, double seconds,
              const std::optional<CameraDescription>& camera = std::nullopt);
  /// Completes the video, and writes the picture.
  void finish(const Simulation& simulation, bool cut_short = false);

  /// What the top of the colour scale has come to stand for, as in "0.25" or "1e+05 Pa". Empty without one.
  [[nodiscard]] const std::string& legend() const { return legend_; }

 private:
  void hand_over(const Simulation& simulation);
  Image photograph(const Simulation& simulation);

  FilmOptions options_;
  std::shared_ptr<Device> device_;
  HeadlessContext context_;  ///< It outlives all that follows.
  Renderer renderer_;
  std::shared_ptr<const Model> model_;
  std::optional<SceneGeometry> geometry_;  ///< Of `model_`.
  Buffer<Float4> positions_;
  View view_;
  std::string legend_;
  std::optional<VideoWriter> video_;
};

}  // namespace pliant
