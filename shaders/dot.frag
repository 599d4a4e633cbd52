#version 330 core
// A light dot with a dark outline, which shows on any colour.

out vec4 pixel;

void main() {
  float radius = 2.0 * distance(gl_PointCoord, vec2(0.5));
  float blur = 0.5 * fwidth(radius);
  vec3 colour = mix(vec3(1.0, 1.0, 0.92), vec3(0.10, 0.12, 0.20), smoothstep(0.55 - blur, 0.55 + blur, radius));
  pixel = vec4(colour, 0.9 * (1.0 - smoothstep(0.85 - blur, 0.85 + blur, radius)));
}
