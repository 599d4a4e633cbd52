#include "app/viewer/dialogs/folder_listing.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

namespace pliant {

FolderListing list_folder(const std::filesystem::path& folder, const std::vector<std::string>& extensions) {
  FolderListing listing;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code broken_link;
    const bool is_folder = entry->is_directory(broken_link);
    const std::string name = entry->path().filename();
    const bool fits =
        std::ranges::contains(extensions, boost::to_lower_copy(entry->path().extension().string()));
    if ((is_folder || fits) && !name.starts_with('.')) listing.entries.push_back({name, is_folder});
  }
  if (error) listing.problem = "This folder cannot be read: " + error.message();
  std::ranges::sort(listing.entries, {}, [](const FolderListing::Entry& entry) {
    return std::pair(!entry.is_folder, boost::to_lower_copy(entry.name));
  });
  return listing;
}

}  // namespace pliant
