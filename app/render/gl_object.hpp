#pragma once

#include <glad/gl.h>

#include <vector>

// Owners of OpenGL names. Each lives and dies on the thread whose context made it.
namespace pliant {

/// `create` and `destroy` are a glGen… and glDelete… pair. They are references because glad fills them late.
template <auto& create, auto& destroy>
class GlObject {
 public:
  GlObject() { create(1, &name_); }
  ~GlObject() { destroy(1, &name_); }
  GlObject(const GlObject&) = delete;
  GlObject& operator=(const GlObject&) = delete;

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
};

using GlBuffer = GlObject<glGenBuffers, glDeleteBuffers>;
using GlFramebuffer = GlObject<glGenFramebuffers, glDeleteFramebuffers>;
using GlRenderbuffer = GlObject<glGenRenderbuffers, glDeleteRenderbuffers>;
using GlTexture = GlObject<glGenTextures, glDeleteTextures>;
using GlVertexArray = GlObject<glGenVertexArrays, glDeleteVertexArrays>;

/// Owns what a glCreate… call returned.
template <auto& destroy>
class GlCreated {
 public:
  explicit GlCreated(GLuint name) : name_(name) {}
  ~GlCreated() { destroy(name_); }
  GlCreated(const GlCreated&) = delete;
  GlCreated& operator=(const GlCreated&) = delete;

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  GLuint name_;
};

using GlShader = GlCreated<glDeleteShader>;
using GlProgram = GlCreated<glDeleteProgram>;

/// Switches a capability on for a scope, so that every pass starts from OpenGL's defaults.
class GlEnabled {
 public:
  explicit GlEnabled(GLenum capability) : capability_(capability) { glEnable(capability); }
  ~GlEnabled() { glDisable(capability_); }
  GlEnabled(const GlEnabled&) = delete;
  GlEnabled& operator=(const GlEnabled&) = delete;

 private:
  GLenum capability_;
};

/// An array that shaders index.
struct BufferTexture {
  explicit BufferTexture(GLenum format) {
    glBindBuffer(GL_TEXTURE_BUFFER, buffer.name());
    glBindTexture(GL_TEXTURE_BUFFER, texture.name());
    glTexBuffer(GL_TEXTURE_BUFFER, format, buffer.name());
  }

  GlBuffer buffer;
  GlTexture texture;
};

/// Leaves `buffer` bound to `target`.
template <class T>
void fill_buffer(GLenum target, const GlBuffer& buffer, const std::vector<T>& values) {
  glBindBuffer(target, buffer.name());
  glBufferData(target, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(), GL_STATIC_DRAW);
}

}  // namespace pliant
