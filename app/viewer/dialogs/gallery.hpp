#pragma once

#include <map>

#include "app/render/gl_object.hpp"
#include "app/viewer/navigator.hpp"
#include "engine/scene/load_scene.hpp"

namespace pliant {

/// The presets as cards, each with its thumbnail and a line about it.
class Gallery {
 public:
  Gallery();

  void draw(Navigator& navigator, const std::string& current) const;

 private:
  [[nodiscard]] bool draw_preset(const Preset& preset, float width, bool current) const;

  std::vector<Preset> presets_ = presets();
  std::map<std::string, GlTexture> thumbnails_;  ///< By name, for those that have one.
};

}  // namespace pliant
