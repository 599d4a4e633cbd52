#pragma once

#include "app/viewer/dialogs/folder_listing.hpp"
#include "app/viewer/navigator.hpp"

namespace pliant {

/// Chooses a file to read or write. It remembers its folder from one use to the next.
class FileBrowser {
 public:
  void start(FilePurpose purpose, const Player& player);
  void draw(Navigator& navigator);

  [[nodiscard]] const char* title() const;

 private:
  void enter(const std::filesystem::path& folder);
  void draw_path();
  /// Returns whether the user has double-clicked an entry.
  bool draw_entries();
  void draw_footer(Navigator& navigator, bool accepted);
  void accept(Navigator& navigator);

  FilePurpose purpose_ = FilePurpose::open;
  std::filesystem::path folder_;
  FolderListing listing_;
  std::string name_;                ///< In the folder, or a whole path.
  std::string complaint_;           ///< About that name.
  std::filesystem::path replaced_;  ///< The file that the user is being asked about, if any.
  bool wants_focus_ = false;
};

}  // namespace pliant
