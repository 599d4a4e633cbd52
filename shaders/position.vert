#version 330 core
// Fetches a vertex, for what needs no normal.

uniform samplerBuffer positions;
uniform mat4 world_to_clip;
uniform float ground_height;

layout(location = 0) in ivec3 vertex;

void main() {
  vec3 point = texelFetch(positions, vertex.x).xyz;
  gl_Position = world_to_clip * vec4(point, 1.0);
  gl_ClipDistance[0] = point.y - ground_height;
}
