#pragma once

#include <assimp/DefaultIOSystem.h>

#include <filesystem>
#include <string>

namespace pliant {

/// Opens the files that a glTF file names. Their names are URIs, as "my%20cow.bin", which Assimp does not
/// decode.
class UriFiles : public Assimp::DefaultIOSystem {
 public:
  explicit UriFiles(const std::filesystem::path& document) : document_(document) {}

  Assimp::IOStream* Open(const char* file, const char* mode) override;

 private:
  std::string document_;
};

}  // namespace pliant
