#include "engine/export/frame_writer.hpp"

#include <fmt/core.h>

#include <ranges>

#include "engine/export/earlier_run.hpp"
#include "engine/export/write_obj.hpp"
#include "engine/fields/fields.hpp"
#include "engine/play/checkpoint.hpp"

namespace pliant {

FrameWriter::FrameWriter(std::filesystem::path directory, std::set<Format> formats,
                         const Simulation& simulation, long frame)
    : directory_(std::move(directory)),
      formats_(std::move(formats)),
      time_step_(simulation.settings().time_step),
      first_frame_(frame),
      mark_{scene_digest(simulation.model()), with_partners(formats_)},
      partial_ending_(fmt::format(".{:.8}.partial", mark_.scene)),
      mark_file_(directory_ / fmt::format(".{}.run", simulation.model().description.bodies.at(0).name)) {
  const Model& model = simulation.model();
  if (frame > 0 && caches_points()) {
    for (const auto& [body, description] : std::views::zip(model.bodies, model.description.bodies))
      PointCache::check_holds(partial_file(description.name, ".pc2"), body.mesh.output.vertices.size(),
                              frame);
  }
  meet_earlier_run();
  welcome_bodies(model.description);
  write_run_mark(mark_file_, mark_);
  for (long earlier = 0; earlier < frame; ++earlier) {
    times_.push_back(static_cast<double>(earlier) * time_step_);
    for (const BodyDescription& body : model.description.bodies) {
      // The run may have been started with another directory or format.
      if (wants(Format::vtu) && is_regular_file(directory_ / frame_file(body.name, earlier, "vtu")))
        list_in_series(body.name);
    }
  }
  add(simulation, static_cast<double>(frame) * time_step_);
}

void FrameWriter::meet_earlier_run() {
  const std::optional<RunMark> earlier = read_run_mark(mark_file_);
  aside_ = directory_ / (earlier && !earlier->finished ? unfinished_run_folder : finished_run_folder);
  foreign_formats_ = mark_.formats;
  if (first_frame_ == 0 || !earlier || earlier->scene != mark_.scene) return;
  std::erase_if(foreign_formats_, [&](Format format) { return earlier->formats.contains(format); });
  mark_.formats.insert_range(earlier->formats);
}

void FrameWriter::welcome_bodies(const SceneDescription& scene) {
  const bool first = parts_.empty();
  RunFiles files{
      with_partners(formats_), {}, first, first_frame_ == 0 && caches_points() ? partial_ending_ : ""};
  for (const BodyDescription& body : scene.bodies) {
    if (parts_.try_emplace(body.name, parts_.size()).second) files.bodies.insert(body.name);
  }
  if (files.bodies.empty()) return;
  refuse_to_replace_meshes(directory_, files, scene);
  files.formats = foreign_formats_;

  // A collection moves with all that it lists.
  RunFiles listed{.formats = {Format::vtu}};
  if (first && files.formats.contains(Format::vtu)) listed.bodies = bodies_in_pvd(directory_ / "scene.pvd");
  files_set_aside_ += set_aside_earlier_run(directory_, aside_, files, scene);
  std::erase_if(listed.bodies, [&](const std::string& body) { return files.bodies.contains(body); });
  if (!listed.bodies.empty()) files_set_aside_ += set_aside_earlier_run(directory_, aside_, listed, scene);
}

void FrameWriter::list_in_series(const std::string& body) {
  series_.push_back({times_.back(), parts_.at(body), body, frame_file(body, frame(), "vtu")});
}

void FrameWriter::add(const Simulation& simulation, double time) {
  const Model& model = simulation.model();
  welcome_bodies(model.description);
  times_.push_back(time);
  const std::vector<glm::dvec3> positions = simulation.positions();
  const std::vector<glm::dvec3> velocities =
      wants(Format::vtu) ? simulation.velocities() : std::vector<glm::dvec3>();
  const std::vector<float> stresses =
      wants(Format::vtu) ? vertex_stresses(model, positions) : std::vector<float>();
  for (std::size_t index = 0; index < model.bodies.size(); ++index) {
    const Body& body = model.bodies[index];
    const std::string& name = model.description.bodies[index].name;
    const auto own = [&](const auto& values) { return std::span(values).subspan(body.first_vertex); };
    if (wants(Format::obj))
      write_obj(directory_ / frame_file(name, frame(), "obj"), body.mesh, own(positions));
    if (wants(Format::vtu)) {
      write_vtu(directory_ / frame_file(name, frame(), "vtu"), body.mesh,
                {own(positions), own(velocities), own(stresses)});
      list_in_series(name);
    }
    if (caches_points()) cache_points(name, body.mesh, own(positions));
  }
}

/// A body that comes back, or comes with another mesh, begins another take.
void FrameWriter::cache_points(const std::string& name, const BodyMesh& mesh,
                               std::span<const glm::dvec3> positions) {
  const auto [latest, is_new] = latest_takes_.try_emplace(name, takes_.size());
  const auto goes_on = [&](const Take& take) {
    return take.cache.end_frame() == frame() && take.cache.points() == mesh.output.vertices.size() &&
           take.surface.corners.size() == mesh.output.corners.size();
  };
  if (is_new || !goes_on(takes_[latest->second])) {
    const std::string own_name = is_new ? name : fmt::format("{}_from_{:04}", name, frame());
    const long kept = frame() == first_frame_ ? frame() : 0;
    latest->second = takes_.size();
    takes_.push_back({own_name,
                      mesh.output,
                      {partial_file(own_name, ".pc2"), mesh.output.vertices.size(), frame() - kept, kept}});
    // A point cache needs a mesh to move.
    const std::filesystem::path surface = wants(Format::pc2)
                                              ? directory_ / frame_file(name, frame() - kept, "obj")
                                              : partial_file(own_name, ".obj");
    if (kept == 0 || !exists(surface)) write_obj(surface, mesh, kept == 0 ? positions : mesh.positions);
  }
  takes_[latest->second].cache.append(output_positions(mesh, positions));
}

std::filesystem::path FrameWriter::partial_file(const std::string& take, const char* extension) const {
  return directory_ / (take + partial_ending_ + extension);
}

void FrameWriter::finish(Ending ending) {
  if (wants(Format::vtu)) write_pvd(directory_ / "scene.pvd", series_);
  if (wants(Format::usd)) write_usd(directory_ / "scene.usda", takes_, times_, time_step_);
  for (const Take& take : takes_) {
    if (wants(Format::pc2)) take.cache.save_as(directory_ / (take.name + ".pc2"), ending.resumable);
    if (ending.resumable) continue;
    for (const char* extension : {".pc2", ".obj"}) remove(partial_file(take.name, extension));
  }
  mark_.finished = !ending.cut_short;
  if (mark_.finished && !ending.resumable) {
    remove(mark_file_);
  } else {
    write_run_mark(mark_file_, mark_);
  }
}

}  // namespace pliant
