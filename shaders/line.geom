#version 330 core
// Widens a line into a strip, as core OpenGL promises lines of one pixel only.

layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;

uniform vec2 image_size;
uniform float line_width;

void main() {
  vec4 from = gl_in[0].gl_Position;
  vec4 to = gl_in[1].gl_Position;
  vec2 along = normalize((to.xy * from.w - from.xy * to.w) * image_size);
  vec2 across = vec2(-along.y, along.x) * line_width / image_size;
  for (int end = 0; end < 2; ++end) {
    for (float side = -1.0; side < 2.0; side += 2.0) {
      gl_Position = gl_in[end].gl_Position + vec4(side * across * gl_in[end].gl_Position.w, 0.0, 0.0);
      gl_ClipDistance[0] = gl_in[end].gl_ClipDistance[0];
      EmitVertex();
    }
  }
}
