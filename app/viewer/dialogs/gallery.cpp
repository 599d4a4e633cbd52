#include "app/viewer/dialogs/gallery.hpp"

#include <stb_image.h>

#include <algorithm>
#include <cmath>

#include "app/viewer/gui/assets.hpp"
#include "app/viewer/gui/widgets.hpp"

namespace pliant {
namespace {

// In points.
constexpr float least_card_width = 200;
constexpr float gutter = 14;
constexpr float caption_height = 74;

}  // namespace

Gallery::Gallery() {
  for (const Preset& preset : presets_) {
    const std::string_view file = asset(preset.name + ".jpg");
    glm::ivec2 size(0);
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()), static_cast<int>(file.size()),
                              &size.x, &size.y, nullptr, 4),
        stbi_image_free);
    if (!pixels) continue;
    glBindTexture(GL_TEXTURE_2D, thumbnails_[preset.name].name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.get());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
      glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
  }
}

void Gallery::draw(Navigator& navigator, const std::string& current) const {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const int columns = std::max(static_cast<int>((room.x + dp(gutter)) / dp(least_card_width + gutter)), 1);
  const float width = std::floor((room.x + dp(gutter)) / static_cast<float>(columns)) - dp(gutter);
  for (int index = 0; const Preset& preset : presets_) {
    if (index++ % columns > 0) ImGui::SameLine(0, dp(gutter));
    if (draw_preset(preset, width, preset.name == current)) navigator.open(preset.name);
  }
}

bool Gallery::draw_preset(const Preset& preset, float width, bool current) const {
  const ImVec2 picture_size(width, std::round(width * 9 / 16));
  const bool pressed = ImGui::InvisibleButton(preset.name.c_str(), picture_size + dp(0, caption_height));
  const ImRect picture(ImGui::GetItemRectMin(), ImGui::GetItemRectMin() + picture_size);
  ImDrawList& layer = *ImGui::GetWindowDrawList();
  if (const auto found = thumbnails_.find(preset.name); found != thumbnails_.end()) {
    layer.AddImageRounded(reinterpret_cast<ImTextureID>(std::uintptr_t{found->second.name()}), picture.Min,
                          picture.Max, {0, 0}, {1, 1}, IM_COL32_WHITE, dp(8));
  } else {
    layer.AddRectFilled(picture.Min, picture.Max, colour::well, dp(8));
    draw_icon(layer, Icon::gallery, picture.GetCenter(), colour::rule);
  }
  const bool marked = current || ImGui::IsItemHovered();
  if (marked)
    layer.AddRect(picture.Min + dp(1, 1) / 2, picture.Max - dp(1, 1) / 2, colour::accent, dp(8), 0, dp(2));

  const ImVec2 caption = picture.GetBL() + dp(2, 7);
  layer.AddText(font(Font::bold), 0, caption, marked ? colour::accent : colour::ink, preset.name.c_str());
  layer.AddText(font(Font::small), font(Font::small)->FontSize, caption + dp(0, 19), colour::faint_ink,
                preset.summary.c_str(), nullptr, width - dp(4));
  return pressed;
}

}  // namespace pliant
