#include "engine/play/checkpoint.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/crc.hpp>
#include <sstream>

#include "engine/disk_cache.hpp"
#include "engine/error.hpp"
#include "engine/input_files.hpp"
#include "engine/output_files.hpp"
#include "engine/rig/character.hpp"
#include "engine/scene/model.hpp"
#include "engine/scene/write_scene.hpp"

namespace pliant {
namespace {

constexpr std::string_view signature = "pliant-checkpoint";
constexpr int version = 1;

using Parts = std::array<std::string_view, 6>;

std::uint32_t checksum(long frame, const Parts& parts) {
  boost::crc_32_type crc;
  crc.process_bytes(&frame, sizeof frame);
  for (const std::string_view part : parts) crc.process_bytes(part.data(), part.size());
  return crc.checksum();
}

void add_character(const Character& character, DiskCache::Parts& parts) {
  const auto add = [&](const auto&... lists) { (parts.push_back(std::as_bytes(std::span(lists))), ...); };
  add(character.rig.parents, character.rig.bind_pose);
  for (const std::vector<Influence>& influences : character.weights) add(influences);
  for (const Clip& clip : character.rig.clips) {
    add(clip.name);
    for (const auto& [move, turn, scale] : clip.joints)
      add(move.times, move.values, turn.times, turn.values, scale.times, scale.values);
  }
}

}  // namespace

void write_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint) {
  const Parts parts{checkpoint.scene,
                    raw_bytes(std::span(checkpoint.state.positions)),
                    raw_bytes(std::span(checkpoint.state.velocities)),
                    checkpoint.build,
                    raw_bytes(std::span(checkpoint.bits)),
                    checkpoint.log};
  write_whole(path, [&](std::ostream& stream) {
    stream << fmt::format("{} {} {} {}", signature, version, checkpoint.frame,
                          checksum(checkpoint.frame, parts));
    for (const std::string_view part : parts) stream << fmt::format(" {}", part.size());
    stream << '\n';
    for (const std::string_view part : parts) stream << part;
  });
}

Checkpoint read_checkpoint(const std::filesystem::path& path) {
  const auto refuse = [&](std::string_view problem) {
    throw InputError(fmt::format("{}: {}", path.string(), problem));
  };
  const std::string contents = read_whole(path);
  if (!contents.starts_with(signature))
    refuse("this is not a checkpoint, so it is left alone; name another file");
  const std::size_t line_end = std::min(contents.find('\n'), contents.size() - 1);
  std::istringstream header(contents.substr(signature.size(), line_end - signature.size()));
  int its_version = 0;
  long frame = 0;
  std::uint32_t sum = 0;
  header >> its_version >> frame >> sum;
  if (its_version > version)
    refuse(fmt::format("its version, {}, is newer than this Pliant reads; upgrade it", its_version));

  std::string_view rest = std::string_view(contents).substr(line_end + 1);
  Parts parts;
  for (std::string_view& part : parts) {
    std::size_t size = 0;
    header >> size;
    part = rest.substr(0, size);
    rest.remove_prefix(part.size());
  }
  if (!header || sum != checksum(frame, parts)) refuse("the checkpoint is damaged; remove it to start again");
  const auto& [scene, positions, velocities, build, bits, log] = parts;
  return {std::string(scene),
          frame,
          {from_bytes<glm::dvec3>(positions), from_bytes<glm::dvec3>(velocities)},
          std::string(build),
          from_bytes<std::byte>(bits),
          std::string(log)};
}

std::string scene_digest(const Model& model) {
  SceneDescription scene = model.description;
  scene.summary.clear();
  scene.frames = 0;
  scene.camera.reset();
  DiskCache::Parts parts;
  for (std::size_t body = 0; body < scene.bodies.size(); ++body) {
    if (!std::holds_alternative<MeshFile>(scene.bodies[body].shape)) continue;
    scene.bodies[body].shape = SphereShape{};
    parts.push_back(std::as_bytes(std::span(model.bodies[body].unplaced)));
    parts.push_back(std::as_bytes(std::span(model.bodies[body].mesh.triangles)));
    parts.push_back(std::as_bytes(std::span(model.bodies[body].mesh.tets)));
    parts.push_back(std::as_bytes(std::span(model.bodies[body].mesh.output.vertices)));
    parts.push_back(std::as_bytes(std::span(model.bodies[body].mesh.output.uvs)));  // They set cloth's warp.
    if (const auto& character = model.bodies[body].mesh.output.character) add_character(*character, parts);
  }
  const std::string text = scene_text(scene, {});
  parts.push_back(std::as_bytes(std::span(text)));
  return DiskCache::key(parts);
}

const std::string& engine_digest() {
  static const std::string digest = [] {
    Dl_info library{};
    dladdr(signature.data(), &library);
    const std::string contents = read_whole(library.dli_fname);
    return DiskCache::key({std::as_bytes(std::span(contents))});
  }();
  return digest;
}

}  // namespace pliant
