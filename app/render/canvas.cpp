#include "app/render/canvas.hpp"

#include <algorithm>

namespace pliant {
namespace {

constexpr int samples_per_pixel = 4;  // The most that OpenGL 3.3 promises.

void attach(const GlRenderbuffer& storage, GLenum attachment, GLenum format, glm::ivec2 size, int samples) {
  glBindRenderbuffer(GL_RENDERBUFFER, storage.name());
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage.name());
}

}  // namespace

void Canvas::begin(glm::ivec2 size) {
  if (size != size_) resize(size);
  glBindFramebuffer(GL_FRAMEBUFFER, multisampled_.name());
  glViewport(0, 0, size.x, size.y);
  glClear(GL_DEPTH_BUFFER_BIT);
}

void Canvas::finish() const { copy(multisampled_.name(), resolved_.name()); }

void Canvas::copy_to_window() const { copy(resolved_.name(), 0); }

void Canvas::draw_over() const {
  glBindFramebuffer(GL_FRAMEBUFFER, resolved_.name());
  glViewport(0, 0, size_.x, size_.y);
}

Image Canvas::read() const {
  const long row = 4L * size_.x;
  Image image{size_, std::vector<std::uint8_t>(row * size_.y)};
  glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_.name());
  glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  // OpenGL's rows run upwards.
  for (auto top = image.pixels.begin(), bottom = image.pixels.end() - row; top < bottom; bottom -= row)
    top = std::swap_ranges(bottom, bottom + row, top);
  return image;
}

void Canvas::resize(glm::ivec2 size) {
  size_ = size;
  glBindFramebuffer(GL_FRAMEBUFFER, multisampled_.name());
  attach(colour_samples_, GL_COLOR_ATTACHMENT0, GL_RGBA8, size, samples_per_pixel);
  attach(depth_samples_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, size, samples_per_pixel);
  glBindFramebuffer(GL_FRAMEBUFFER, resolved_.name());
  attach(colour_, GL_COLOR_ATTACHMENT0, GL_RGBA8, size, 0);
}

void Canvas::copy(GLuint source, GLuint target) const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
  glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

}  // namespace pliant
