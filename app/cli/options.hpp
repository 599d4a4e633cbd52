#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "app/render/film_options.hpp"
#include "engine/export/format.hpp"

namespace pliant {

struct SceneOptions {
  std::string scene = "drag";          ///< A preset's name, a .toml file or a mesh file.
  std::vector<std::string> overrides;  ///< KEY=VALUE, applied in order.
};

struct DeviceOptions {
  std::string kind = "auto";  ///< "auto", "cpu" or "cuda".
  int threads = 0;            ///< On the CPU; 0 takes every core.
};

struct RunOptions {
  std::optional<int> frames;         ///< Empty: the scene's own.
  std::filesystem::path out;         ///< Empty: no geometry is written.
  std::filesystem::path report;      ///< Empty: no report is written.
  std::set<Format> formats;          ///< Empty: OBJ.
  std::filesystem::path checkpoint;  ///< Empty: none is read or written.
  int checkpoint_seconds = 60;       ///< By the wall clock.
  FilmOptions film;
};

struct MeshOptions {
  std::filesystem::path in, out;
  std::optional<int> tets;
};

struct BenchOptions {
  std::string filter;          ///< Part of the names to run. Empty: the usual ones.
  std::filesystem::path json;  ///< Empty: the figures are only printed.
};

}  // namespace pliant
