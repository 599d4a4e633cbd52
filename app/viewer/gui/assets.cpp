#include "app/viewer/gui/assets.hpp"

#include <map>

namespace pliant {

std::string_view asset(std::string_view file_name) {
  static const std::map<std::string_view, std::string_view> files{
#include "assets.inc"
  };
  const auto found = files.find(file_name);
  return found == files.end() ? std::string_view() : found->second;
}

}  // namespace pliant
