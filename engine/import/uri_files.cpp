#include "engine/import/uri_files.hpp"

#include <charconv>

namespace pliant {

Assimp::IOStream* UriFiles::Open(const char* file, const char* mode) {
  std::string name = file;
  // Assimp puts the document's folder in front, and that is no URI.
  const std::size_t start = name == document_ ? name.size() : document_.rfind('/') + 1;
  for (std::size_t at = name.find('%', start); at != std::string::npos && at + 2 < name.size();
       at = name.find('%', at + 1)) {
    unsigned char byte = 0;
    const char* end = name.data() + at + 3;
    if (std::from_chars(end - 2, end, byte, 16).ptr == end) name.replace(at, 3, 1, static_cast<char>(byte));
  }
  return DefaultIOSystem::Open(name.c_str(), mode);
}

}  // namespace pliant
