#pragma once

#include "app/viewer/dialogs/file_browser.hpp"
#include "app/viewer/dialogs/gallery.hpp"

namespace pliant {

/// Shows the one dialog that Navigator asks for, over everything else.
class Dialogs {
 public:
  void draw(Navigator& navigator, const Player& player);

 private:
  void draw_contents(Navigator& navigator, const Player& player);

  std::optional<Gallery> gallery_;  ///< Made when it is first shown.
  FileBrowser browser_;
  Dialog shown_ = Dialog::none;
};

/// The gestures and the keys.
void draw_help();

}  // namespace pliant
