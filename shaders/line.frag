#version 330 core
// The edges of glass. A crease is drawn once for each of its faces.

uniform vec3 colour;
uniform float emphasis;

out vec4 pixel;

void main() { pixel = vec4(0.6 * colour * colour, 0.22 + emphasis); }
