#version 330 core
// A collider. Its near side is almost clear, so that what is inside keeps its colour. Its far side, which is
// drawn over the backdrop alone, gives it substance.

uniform vec3 colour;     // sRGB
uniform float emphasis;  // Above 0 when it is highlighted.
uniform vec3 eye;
uniform vec3 towards_sun;

in Surface {
  vec3 point;
  vec3 normal;
  float value;
  flat uint highlight_mask;
} surface;
out vec4 pixel;

void main() {
  vec3 normal = normalize(surface.normal);
  vec3 towards_eye = normalize(eye - surface.point);
  // A flat wall seen at a slant has no outline to show, and would only veil the scene.
  float curved = min(length(fwidth(normal)) * 1e4, 1.0);
  float facing = dot(normal, towards_eye);
  float rim = curved * (1.0 - abs(facing)) * (1.0 - abs(facing));
  // Mirrored, the far side is lit like the near one.
  normal -= 2.0 * min(facing, 0.0) * towards_eye;
  float glint = curved * pow(max(dot(normal, normalize(towards_sun + towards_eye)), 0.0), 90.0);

  vec3 shaded = colour * mix(0.62 * colour, vec3(1.1), 0.5 + 0.5 * dot(normal, towards_sun));
  float opacity = gl_FrontFacing ? 0.05 + 0.25 * rim + 0.4 * glint : mix(0.12, 0.3, curved) + 0.35 * rim;
  pixel = vec4(mix(shaded, vec3(1.0), glint), opacity + 0.5 * emphasis);
}
