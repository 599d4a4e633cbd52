#pragma once

#include "app/viewer/legend_scale.hpp"
#include "app/viewer/navigator.hpp"
#include "app/viewer/recorder.hpp"
#include "app/viewer/tools/tools.hpp"

namespace pliant {

enum class Tab { world, bodies, view, record };

/// All that panels and shortcuts show and change.
struct Desk {
  explicit Desk(Player& of) : player(of) {}

  /// Call it when the player has a new frame.
  void follow_frame();
  void face_new_scene();
  /// Brings the stage's view, and what the player knows of it, into line with the tools and the panels.
  void update_view();

  void select_held_body();
  void step();
  void seek(long index);
  /// From the frame that was last asked for, which may not have come yet.
  void seek_by(long frames) { seek(sought_.value_or(player.frame().index) + frames); }
  /// Changes the set-up as one thing to undo.
  void edit_once(SceneDescription setup, const std::string& what);
  /// Also removes the bindings and seams that name it.
  void remove_selected_body();
  void dismiss_messages();
  /// Its index in the player's set-up, while the list of bodies shows.
  [[nodiscard]] std::optional<int> selected_body() const;

  Player& player;
  Messages messages;
  Stage stage;
  Tools tools{player, stage};
  Recorder recorder{player, messages};
  Navigator navigator{player};
  LegendScale legend;

  bool shows_panels = true;
  bool shows_plots = false;
  bool filming = false;  ///< Whether the panels are being laid out for a recording, and not for the window.
  float zoom = 1;        ///< Of the panels.
  Tab tab = Tab::world;
  float tab_scroll = 0;                    ///< In points.
  std::string selection;                   ///< A body's name.
  std::optional<BodyDescription> placing;  ///< The selected body, where it is being dragged to.
  int tolerated_budget = 0;                ///< The user has dismissed the advice to raise this one.

 private:
  Inquiry inquiry_;
  std::size_t bodies_ = 0;      ///< In the set-up, so that a newcomer is noticed.
  std::optional<long> sought_;  ///< Until that frame comes.
  // Of the last frame.
  int run_ = 0;
  long index_ = 0;
  double time_ = 0;
};

}  // namespace pliant
