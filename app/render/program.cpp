#include "app/render/program.hpp"

#include <array>
#include <glm/mat4x4.hpp>
#include <map>
#include <stdexcept>
#include <string>

#include "app/render/view.hpp"

namespace pliant {
namespace {

std::string_view shader_source(std::string_view file) {
  static const std::map<std::string_view, std::string_view> sources{
#include "shaders.inc"
  };
  return sources.at(file);
}

/// Shaders and programs report failure through the same two calls under different names.
void check(GLuint object, GLenum status, PFNGLGETSHADERIVPROC query, PFNGLGETSHADERINFOLOGPROC read_log,
           std::string_view file) {
  GLint succeeded = GL_FALSE;
  query(object, status, &succeeded);
  if (succeeded == GL_TRUE) return;
  std::array<char, 2048> log{};
  read_log(object, log.size(), nullptr, log.data());
  throw std::runtime_error("the OpenGL driver rejects shaders/" + std::string(file) + ": " + log.data());
}

GLenum stage_of(std::string_view file) {
  if (file.ends_with(".vert")) return GL_VERTEX_SHADER;
  return file.ends_with(".geom") ? GL_GEOMETRY_SHADER : GL_FRAGMENT_SHADER;
}

void attach(const GlProgram& program, std::string_view file, std::string_view macros) {
  const GlShader shader(glCreateShader(stage_of(file)));
  std::string source(shader_source(file));
  source.insert(source.find('\n') + 1, std::string(macros) + "#line 2\n");
  const char* text = source.c_str();
  glShaderSource(shader.name(), 1, &text, nullptr);
  glCompileShader(shader.name());
  check(shader.name(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, file);
  glAttachShader(program.name(), shader.name());
}

}  // namespace

Program::Program(const Files& files, std::string_view macros) {
  for (const std::string_view file : files) attach(program_, file, macros);
  glLinkProgram(program_.name());
  check(program_.name(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, files.back());
}

GLint Program::location(const char* uniform) const { return glGetUniformLocation(program_.name(), uniform); }

void Program::set(const char* uniform, int value) const { glUniform1i(location(uniform), value); }

void Program::set(const char* uniform, float value) const { glUniform1f(location(uniform), value); }

void Program::set(const char* uniform, const glm::vec2& value) const {
  glUniform2f(location(uniform), value.x, value.y);
}

void Program::set(const char* uniform, const glm::vec3& value) const {
  glUniform3f(location(uniform), value.x, value.y, value.z);
}

void Program::set(const char* uniform, std::span<const glm::vec4> values) const {
  if (!values.empty()) glUniform4fv(location(uniform), static_cast<GLsizei>(values.size()), &values[0].x);
}

void Program::set(const char* uniform, const glm::mat4& value) const {
  glUniformMatrix4fv(location(uniform), 1, GL_FALSE, &value[0][0]);
}

void Program::set_texture(const char* uniform, int unit, GLenum target, const GlTexture& texture) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(target, texture.name());
  glUniform1i(location(uniform), unit);
}

void Program::set_view(const View& view) const {
  const Camera& camera = view.camera;
  const double far_below = camera.eye().y - 1e3 * camera.distance();
  set("world_to_clip", glm::mat4(camera.world_to_clip()));
  set("eye", glm::vec3(camera.eye()));
  set("towards_sun", glm::vec3(towards_sun));
  set("ground_height", static_cast<float>(view.shows_ground() ? *view.ground_height : far_below));
  set("image_size", glm::vec2(view.size));
  set("line_width", view.line_width());
}

}  // namespace pliant
