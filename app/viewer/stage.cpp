#include "app/viewer/stage.hpp"

#include "engine/drive/patch.hpp"

namespace pliant {

void Stage::show(const Frame& frame, const Device& device) {
  if (frame.scene != scene_) {
    scene_ = frame.scene;
    geometry_.emplace(scene_, device);
    view.ground_height = scene_->model->description.ground_height;
  }
  if (reads_device()) {
    geometry_->set_positions(frame.positions);
  } else {
    geometry_->set_positions(frame.host_positions);
  }
  geometry_->set_insight(frame.insight);
  rendered_.reset();
}

void Stage::frame_bodies() {
  if (geometry_) view.camera.frame(geometry_->positions());
}

void Stage::draw() {
  if (rendered_ != view) render(renderer_, view);
  rendered_ = view;
  renderer_.canvas().copy_to_window();
}

std::optional<SurfacePoint> Stage::pick(glm::dvec2 pixel) const {
  if (!geometry_) return std::nullopt;
  return geometry_->pick(view.camera.ray_through(pixel), view.look);
}

glm::dvec3 Stage::position(const SurfacePoint& point) const {
  glm::dvec3 sum(0);
  for (int corner = 0; corner < 3; ++corner) {
    sum += point.weights[corner] * geometry_->position(point.vertices[corner]);
  }
  return sum;
}

std::vector<glm::dvec3> Stage::positions(int body) const {
  const std::vector<glm::dvec3> all = geometry_->positions();
  const Body& wanted = scene_->model->bodies[body];
  const auto first = all.begin() + wanted.first_vertex;
  return {first, first + std::ssize(wanted.mesh.positions)};
}

std::vector<int> Stage::patch_at(const SurfacePoint& point, double radius) const {
  return patch_vertices(scene_->model->bodies[point.body].mesh, positions(point.body), position(point),
                        radius);
}

void Stage::render(Renderer& renderer, const View& shown) const {
  if (geometry_) {
    renderer.draw(*geometry_, shown);
  } else {
    renderer.draw_empty(shown.size);
  }
}

}  // namespace pliant
