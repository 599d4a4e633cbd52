#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace pliant {

/// A folder's visible folders, and then its files of some kinds, each by name.
struct FolderListing {
  struct Entry {
    std::string name;
    bool is_folder = false;
  };

  std::vector<Entry> entries;
  std::string problem;  ///< Why it cannot be read, or empty.
};

/// `extensions` are in lower case, with their dots.
FolderListing list_folder(const std::filesystem::path& folder, const std::vector<std::string>& extensions);

}  // namespace pliant
