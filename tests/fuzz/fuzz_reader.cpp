// A libFuzzer target, which scripts/fuzz builds. It reads its input as the file that PLIANT_FUZZ_FILE names.
// Any outcome but success or an InputError is a fault.
#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "engine/error.hpp"
#include "engine/import/read_surface.hpp"
#include "engine/import/read_tet_files.hpp"
#include "engine/play/checkpoint.hpp"
#include "engine/play/replay_file.hpp"

namespace pliant {
namespace {

void read(const std::filesystem::path& file) {
  if (file.extension() == ".checkpoint") {
    read_checkpoint(file);
  } else if (file.extension() == ".toml" || is_replay_file(file)) {
    load_replay(file);
  } else if (is_tet_file(file)) {
    read_tet_files(file);
  } else {
    welded_surface(read_surface(file));
  }
}

}  // namespace
}  // namespace pliant

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const std::filesystem::path file = std::getenv("PLIANT_FUZZ_FILE");
  std::ofstream(file, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(size));
  try {
    pliant::read(file);
  } catch (const pliant::InputError&) {
    return 0;
  }
  return 0;
}
