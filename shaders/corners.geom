#version 330 core
// Tells each pixel where it lies in its triangle, and the values at the corners.

layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;

in Surface {
  vec3 point;
  vec3 normal;
  float value;
  flat uint highlight_mask;
} corners[];
out Surface {
  vec3 point;
  vec3 normal;
  float value;
  flat uint highlight_mask;
} surface;
out vec3 weights;
flat out vec3 corner_values;

void main() {
  for (int corner = 0; corner < 3; ++corner) {
    surface.point = corners[corner].point;
    surface.normal = corners[corner].normal;
    surface.value = corners[corner].value;
    surface.highlight_mask = corners[corner].highlight_mask;
    weights = vec3(equal(ivec3(corner), ivec3(0, 1, 2)));
    corner_values = vec3(corners[0].value, corners[1].value, corners[2].value);
    gl_Position = gl_in[corner].gl_Position;
    gl_ClipDistance[0] = gl_in[corner].gl_ClipDistance[0];
    EmitVertex();
  }
}
