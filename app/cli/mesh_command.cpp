#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "app/cli/commands.hpp"
#include "engine/error.hpp"
#include "engine/export/write_gmsh.hpp"
#include "engine/input_files.hpp"
#include "engine/mesh/quality.hpp"
#include "engine/output_files.hpp"
#include "engine/scene/shape_mesh.hpp"

namespace pliant {

int mesh_command(const MeshOptions& options) {
  if (!boost::iequals(options.out.extension().string(), ".msh"))
    throw InputError(fmt::format("--out {}: tets are written in Gmsh's format; end the name in .msh",
                                 options.out.string()));
  check_readable(options.in);
  if (std::error_code absent; equivalent(options.in, options.out, absent))
    throw InputError(fmt::format("--out {}: that is the input; choose another name", options.out.string()));
  prepare_file(options.out, "--out");

  const BodyMesh solid = solid_mesh(MeshFile{options.in}, options.tets, 1);
  write_gmsh(options.out, solid);
  for (const std::string& note : solid.notes) fmt::print(stderr, "note: {}\n", note);
  double volume = 0;
  double worst = 1;
  for (const glm::ivec4& tet : solid.tets) {
    volume += signed_volume(corners_of(solid.positions, tet));
    worst = std::min(worst, tet_quality(corners_of(solid.positions, tet)));
  }
  fmt::print(stderr, "{}: {} vertices, {} tets, volume {:.6g}, least quality {:.2f}\n", options.out.string(),
             solid.positions.size(), solid.tets.size(), volume, worst);
  return 0;
}

}  // namespace pliant
