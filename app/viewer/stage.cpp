#include "app/viewer/stage.hpp"

namespace pliant {
namespace {

/// Where the bodies start, where their handles will take them, and the ground that they will fall on.
std::vector<glm::dvec3> field_of_play(const Model& model) {
  std::vector<glm::dvec3> points;
  for (const Body& body : model.bodies) {
    for (const glm::dvec3& point : body.mesh.positions) {
      points.push_back(point);
      if (const auto ground = model.description.ground_height) points.emplace_back(point.x, *ground, point.z);
    }
  }
  for (const Handle& handle : model.handles) {
    for (const HandleKey& key : handle.description.keys) points.push_back(handle.pivot + key.move);
  }
  return points;
}

}  // namespace

void Stage::show(const Frame& frame, const Device& device) {
  if (frame.scene != scene_) {
    scene_ = frame.scene;
    geometry_.emplace(scene_, device);
    view_.ground_height = scene_->model->description.ground_height;
    Camera camera;
    camera.set_viewport(view_.camera.viewport());
    camera.frame(field_of_play(*scene_->model));
    view_.camera = camera;
  }
  if (reads_device()) {
    geometry_->set_positions(frame.positions);
  } else {
    geometry_->set_positions(frame.host_positions);
  }
  rendered_.reset();
}

void Stage::frame_bodies() {
  if (geometry_) view_.camera.frame(geometry_->positions());
}

void Stage::draw(glm::ivec2 size, const Highlight& highlight) {
  view_.size = size;
  view_.highlights = {highlight};
  if (rendered_ != view_) {
    if (geometry_) {
      renderer_.draw(*geometry_, view_);
    } else {
      renderer_.draw_empty(size);
    }
    rendered_ = view_;
  }
  renderer_.canvas().copy_to_window();
}

std::optional<SurfacePoint> Stage::pick(glm::dvec2 pixel) const {
  if (!geometry_) return std::nullopt;
  return pick_soft_body(*scene_->model, geometry_->positions(), view_.camera.ray_through(pixel));
}

glm::dvec3 Stage::position(const SurfacePoint& point) const {
  glm::dvec3 sum(0);
  for (int corner = 0; corner < 3; ++corner) {
    sum += point.weights[corner] * geometry_->position(point.vertices[corner]);
  }
  return sum;
}

}  // namespace pliant
