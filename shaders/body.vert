#version 330 core
// Fetches a vertex and finds its normal, so that positions are all that a new frame has to bring.

uniform samplerBuffer positions;
uniform isamplerBuffer fans;
uniform samplerBuffer values;
#ifdef MOST_HIGHLIGHTS
uniform int highlight_count;
uniform usamplerBuffer highlight_masks;
#endif
uniform mat4 world_to_clip;
uniform float ground_height;

layout(location = 0) in ivec3 vertex;  // Its position, and the begin and end of its fan.
out Surface {
  vec3 point;
  vec3 normal;
  float value;
  flat uint highlight_mask;
} surface;

vec3 direction(vec3 from, int other) { return normalize(texelFetch(positions, other).xyz - from); }

void main() {
  vec3 point = texelFetch(positions, vertex.x).xyz;

  // Each triangle counts by its angle here, which makes the normal independent of how faces were split.
  vec3 sum = vec3(0.0);
  for (int triangle = vertex.y; triangle < vertex.z; ++triangle) {
    ivec2 others = texelFetch(fans, triangle).xy;
    vec3 first = direction(point, others.x);
    vec3 second = direction(point, others.y);
    vec3 normal = cross(first, second);
    float sine = max(length(normal), 1e-6);
    sum += normal * (atan(sine, dot(first, second)) / sine);
  }
  surface.point = point;
  surface.normal = normalize(sum);
#if FIELD || SWEEPS
  surface.value = texelFetch(values, vertex.x).x;
#else
  surface.value = 0.0;
#endif
  surface.highlight_mask = 0u;
#ifdef MOST_HIGHLIGHTS
  if (highlight_count > 0) surface.highlight_mask = texelFetch(highlight_masks, vertex.x).x;
#endif

  gl_Position = world_to_clip * vec4(point, 1.0);
  gl_ClipDistance[0] = point.y - ground_height;
}
