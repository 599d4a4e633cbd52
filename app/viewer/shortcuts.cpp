#include "app/viewer/shortcuts.hpp"

#include <algorithm>
#include <cctype>

namespace pliant {
namespace {

constexpr double size_per_press = 1.25;
constexpr long frames_per_leap = 10;

void zoom_by(Desk& desk, float change) { desk.zoom = std::clamp(desk.zoom + change, 0.75F, 3.0F); }

void toggle_panels(Desk& desk) {
  desk.shows_panels = !desk.shows_panels;
  desk.messages.news = desk.shows_panels ? "" : "Tab brings the panels back";
}

void escape(Desk& desk) {
  if (desk.navigator.dialog() != Dialog::none) return desk.navigator.cancel();
  desk.selection.clear();
  desk.dismiss_messages();
}

std::string chord_of(const Event& event) {
  if (const auto* key = std::get_if<KeyChanged>(&event)) return key->chord;
  const auto* typed = std::get_if<KeyTyped>(&event);
  if (!typed || typed->character > 127) return "";
  if (typed->character == ' ') return "Space";
  return {static_cast<char>(std::toupper(static_cast<int>(typed->character)))};
}

}  // namespace

std::span<const Shortcut> shortcuts() {
  // clang-format off
  static const std::vector<Shortcut> table{
      {"Tools", {"1"}, "Grab", [](Desk& desk) { desk.tools.chosen = Tool::grab; }},
      {"Tools", {"2"}, "Twist", [](Desk& desk) { desk.tools.chosen = Tool::twist; }},
      {"Tools", {"3"}, "Pin", [](Desk& desk) { desk.tools.chosen = Tool::pin; }},
      {"Tools", {"4"}, "Throw", [](Desk& desk) { desk.tools.chosen = Tool::ball; }},
      {"Tools", {"P"}, "Pin what is held", [](Desk& desk) { desk.tools.pin(); }},
      {"Tools", {"U"}, "Remove all pins", [](Desk& desk) { desk.tools.unpin_all(); }},
      {"Tools", {"B"}, "Throw a ball", [](Desk& desk) { desk.tools.throw_ball(); }},
      {"Tools", {"["}, "Smaller radius", [](Desk& desk) { desk.tools.set_size(desk.tools.size() / size_per_press); }},
      {"Tools", {"]"}, "Larger radius", [](Desk& desk) { desk.tools.set_size(desk.tools.size() * size_per_press); }},

      {"Time", {"Space"}, "Pause or play", [](Desk& desk) { desk.player.set_paused(!desk.player.paused()); }},
      {"Time", {"S"}, "Step", [](Desk& desk) { desk.step(); }},
      {"Time", {"R"}, "Start again", [](Desk& desk) { desk.player.reset(); }},
      {"Time", {"Left"}, "A frame back", [](Desk& desk) { desk.seek_by(-1); }},
      {"Time", {"Right"}, "A frame on", [](Desk& desk) { desk.seek_by(1); }},
      {"Time", {"Shift+Left"}, "Ten back", [](Desk& desk) { desk.seek_by(-frames_per_leap); }},
      {"Time", {"Shift+Right"}, "Ten on", [](Desk& desk) { desk.seek_by(frames_per_leap); }},
      {"Time", {"Home"}, "First frame", [](Desk& desk) { desk.seek(0); }},
      {"Time", {"End"}, "Last frame", [](Desk& desk) { desk.seek(desk.player.frame().last_index); }},

      // Moving the camera would fling a body that is held.
      {"View", {"F"}, "Frame all bodies", [](Desk& desk) { if (!desk.tools.hold()) desk.stage.frame_bodies(); }},
      {"View", {"W"}, "Wireframe", [](Desk& desk) { desk.stage.view.look.wireframe ^= true; }},
      {"View", {"G"}, "Plots", [](Desk& desk) { desk.shows_plots ^= true; }},
      {"View", {"Tab"}, "Hide the panels", toggle_panels},
      {"View", {"Ctrl++", "Ctrl+=", "Ctrl+Shift+="}, "Larger panels", [](Desk& desk) { zoom_by(desk, 0.125F); }},
      {"View", {"Ctrl+-"}, "Smaller panels", [](Desk& desk) { zoom_by(desk, -0.125F); }},
      {"View", {"Ctrl+0"}, "", [](Desk& desk) { desk.zoom = 1; }},
      {"View", {"V"}, "Record a video", [](Desk& desk) { desk.recorder.toggle(); }},
      {"View", {"C"}, "Take a snapshot", [](Desk& desk) { desk.recorder.take_snapshot(); }},
      {"View", {"H", "?"}, "", [](Desk& desk) { desk.navigator.show(Dialog::help); }},
      {"View", {"Esc"}, "", escape},

      {"Scenes", {"O"}, "Presets", [](Desk& desk) { desk.navigator.show(Dialog::gallery); }},
      {"Scenes", {"Ctrl+O"}, "Open a file", [](Desk& desk) { desk.navigator.choose_file(FilePurpose::open); }},
      {"Scenes", {"Ctrl+S"}, "Save the scene", [](Desk& desk) { desk.navigator.save(); }},
      {"Scenes", {"Ctrl+Shift+S"}, "Save it as", [](Desk& desk) { desk.navigator.choose_file(FilePurpose::save_scene); }},
      {"Scenes", {"Ctrl+R"}, "Save a replay", [](Desk& desk) { desk.navigator.choose_file(FilePurpose::save_replay); }},
      {"Scenes", {"Ctrl+Z"}, "Undo", [](Desk& desk) { desk.player.undo(); }},
      {"Scenes", {"Ctrl+Y", "Ctrl+Shift+Z"}, "Redo", [](Desk& desk) { desk.player.redo(); }},
      {"Scenes", {"Delete"}, "Remove the body", [](Desk& desk) { desk.remove_selected_body(); }},
      {"Scenes", {"Ctrl+Q"}, "Quit", [](Desk& desk) { desk.navigator.quit(); }},
  };
  // clang-format on
  return table;
}

void obey_key(Desk& desk, const Event& event) {
  const std::string chord = chord_of(event);
  if (chord.empty()) return;
  // The help card is for trying keys out, so any of them closes it and works.
  if (desk.navigator.dialog() == Dialog::help) {
    desk.navigator.cancel();
    if (chord == "H" || chord == "?" || chord == "Esc") return;
  }
  if (desk.navigator.dialog() != Dialog::none && chord != "Esc" && chord != "Ctrl+Q") return;
  for (const Shortcut& shortcut : shortcuts()) {
    if (std::ranges::contains(shortcut.chords, chord)) shortcut.act(desk);
  }
}

}  // namespace pliant
