#pragma once

#include <glm/fwd.hpp>
#include <span>
#include <string_view>

#include "app/render/gl_object.hpp"

namespace pliant {

struct View;

/// Linked, embedded shaders. Uniforms are set on the program in use.
class Program {
 public:
  /// Names in shaders/, whose extensions tell their stages.
  using Files = std::vector<std::string_view>;

  /// `macros` go after each file's version line. Throws with the driver's log if they do not build.
  explicit Program(const Files& files, std::string_view macros = "");

  void use() const { glUseProgram(program_.name()); }

  void set(const char* uniform, int value) const;
  void set(const char* uniform, float value) const;
  void set(const char* uniform, const glm::vec2& value) const;
  void set(const char* uniform, const glm::vec3& value) const;
  void set(const char* uniform, std::span<const glm::vec4> values) const;
  void set(const char* uniform, const glm::mat4& value) const;
  void set_texture(const char* uniform, int unit, GLenum target, const GlTexture& texture) const;
  /// Sets whichever it has of the uniforms that depend on the view alone.
  void set_view(const View& view) const;

 private:
  [[nodiscard]] GLint location(const char* uniform) const;

  GlProgram program_{glCreateProgram()};
};

}  // namespace pliant
