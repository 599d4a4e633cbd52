#version 330 core
// A contact.

uniform mat4 world_to_clip;
uniform float line_width;

layout(location = 0) in vec3 point;

void main() {
  gl_Position = world_to_clip * vec4(point, 1.0);
  gl_PointSize = 7.0 * line_width;
}
