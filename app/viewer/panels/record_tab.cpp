#include <fmt/format.h>

#include "app/viewer/panels/panels.hpp"

namespace pliant {
namespace {

void draw_options(RecordingOptions& options) {
  draw_choice("format", {{"MP4"}, {"WebM"}, {"GIF"}}, options.format);
  draw_choice("size", {{"Window"}, {"720p"}, {"1080p"}, {"4K"}, {"Other"}}, options.size);
  const float width = ImGui::GetContentRegionAvail().x;
  if (options.size == RecordingOptions::Size::custom) {
    ImGui::SetNextItemWidth(width);
    ImGui::InputInt2("##pixels", &options.custom_size.x);
    explain_beside(fmt::format("Width and height, up to {} pixels", largest_image_side));
  }
  ImGui::SetNextItemWidth(width);
  ImGui::InputTextWithHint("##name", "File name", &options.name);
  explain_beside("It may have a folder. If the name is taken, a number is added.");
}

}  // namespace

void draw_record_tab(Desk& desk) {
  Recorder& recorder = desk.recorder;
  draw_unless(recorder.recording() ? "These are fixed while recording." : "", [&] {
    draw_options(recorder.options);
    draw_switch("With the panels", recorder.options.panels);
  });
  ImGui::Dummy({0, 0});

  const float half = std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
  const ButtonLook look = recorder.recording() ? ButtonLook{Icon::stop, "Stop", Emphasis::alarm, half}
                                               : ButtonLook{Icon::record, "Record", Emphasis::primary, half};
  if (draw_button("record", look)) recorder.toggle();
  explain_item("A video at simulated speed, however slow the machine (V)");
  ImGui::SameLine();
  if (draw_button("snapshot", {Icon::camera, "Snapshot", Emphasis::plain, half})) recorder.take_snapshot();
  explain_item("A PNG of this frame (C)");

  const glm::ivec2 size = recorder.size(desk.stage.view.size);
  draw_note(fmt::format("{} × {} to {}", size.x, size.y, recorder.video_file().string()));
}

}  // namespace pliant
