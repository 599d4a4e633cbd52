#pragma once

#include "app/cli/options.hpp"

// One function for each command, in a file of its own. Each returns the exit status, or throws.
namespace pliant {

/// pliant [SCENE]
int view_command(const SceneOptions& scene, const DeviceOptions& device);

/// pliant [SCENE], with no display: a short video, under a name that is not yet taken.
int preview_command(const SceneOptions& scene, const DeviceOptions& device);

/// pliant run SCENE
int run_command(const SceneOptions& scene, const DeviceOptions& device, const RunOptions& run);

/// pliant scenes
int scenes_command();

/// pliant mesh IN --out FILE.msh
int mesh_command(const MeshOptions& options);

/// pliant doctor
int doctor_command(const DeviceOptions& device);

/// pliant bench [FILTER]. Only the overrides of `scene` count.
int bench_command(const SceneOptions& scene, const DeviceOptions& device, const BenchOptions& bench);

}  // namespace pliant
