#version 330 core
// A collider: almost clear face on, so that what is inside keeps its colour, and deeper towards its outline.

uniform vec3 colour;     // sRGB
uniform float emphasis;  // Above 0 when it is highlighted.
uniform vec3 eye;
uniform vec3 towards_sun;

in Surface {
  vec3 point;
  vec3 normal;
  float value;
} surface;
out vec4 pixel;

void main() {
  vec3 normal = normalize(gl_FrontFacing ? surface.normal : -surface.normal);
  vec3 towards_eye = normalize(eye - surface.point);
  float slant = 1.0 - abs(dot(normal, towards_eye));
  // A flat wall seen at a slant has no outline to show, and would only veil the scene.
  float curved = min(length(fwidth(normal)) * 1e4, 1.0);
  float rim = slant * slant * mix(0.15, 0.75, curved);
  float glint = curved * pow(max(dot(normal, normalize(towards_sun + towards_eye)), 0.0), 90.0);

  vec3 shaded = colour * mix(0.72 * colour, vec3(1.0), 0.5 + 0.5 * dot(normal, towards_sun));
  float opacity = (mix(0.10, 0.24, curved) + rim + 0.6 * glint + 0.6 * emphasis) * (gl_FrontFacing ? 1.0 : 0.4);
  pixel = vec4(mix(shaded, vec3(1.0), glint), opacity);
}
