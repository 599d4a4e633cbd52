#pragma once

#include <filesystem>
#include <system_error>

namespace pliant {

/// A file beside `final` that is removed with this, unless it has been renamed.
struct ScratchFile {
  ScratchFile(const std::filesystem::path& final, const char* suffix) : path(final.string() + suffix) {}
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { remove(); }

  void remove() const {
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
  }

  std::filesystem::path path;
};

}  // namespace pliant
