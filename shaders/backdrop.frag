#version 330 core
// An endless ground that fades into the background. Colours are sRGB; lengths are in reaches of the shaded
// patch, from its centre.

uniform vec3 eye;
uniform vec3 corner_ray;  // Through the bottom left corner; the next two span the screen from it.
uniform vec3 ray_across;
uniform vec3 ray_up;
uniform float ground_opacity;
uniform sampler2D shade;
uniform vec2 grid_origin;    // Of the patch, in the finest cells.
uniform float grid_density;  // Finest cells in a reach.
uniform float grid_fade;     // Runs from 0 to 1 while the camera backs away tenfold.
uniform float line_width;    // In pixels.

in vec2 screen;
out vec4 pixel;

const vec3 background_low = vec3(0.875, 0.890, 0.915);
const vec3 background_high = vec3(0.780, 0.810, 0.860);
const vec3 ground_colour = vec3(0.950, 0.950, 0.955);
const vec3 line_colour = vec3(0.520, 0.560, 0.640);
const vec3 sun_shadow = vec3(0.330, 0.305, 0.250);  // The share of each colour that is lost.
const vec3 sky_shadow = vec3(0.420, 0.410, 0.380);

// Coverage by lines at whole `cells`. Lines that crowd together fade before they shimmer.
float lines(vec2 cells, vec2 cells_per_pixel, vec2 pixels_per_cell) {
  vec2 pixels_away = abs(fract(cells + 0.5) - 0.5) * pixels_per_cell;
  vec2 coverage = clamp(0.5 + 0.5 * line_width - pixels_away, 0.0, 1.0) *
                  clamp(1.3 - 6.0 * line_width * cells_per_pixel, 0.0, 1.0);
  return max(coverage.x, coverage.y);
}

float grid(vec2 point) {
  vec2 cells = grid_origin + grid_density * point;
  vec2 cells_per_pixel = fwidth(cells) + 1e-6;
  vec2 pixels_per_cell = 1.0 / cells_per_pixel;
  float fine = lines(cells, cells_per_pixel, pixels_per_cell) * mix(0.16, 0.0, grid_fade);
  float medium = lines(0.1 * cells, 0.1 * cells_per_pixel, 10.0 * pixels_per_cell) * mix(0.4, 0.16, grid_fade);
  float coarse = lines(0.01 * cells, 0.01 * cells_per_pixel, 100.0 * pixels_per_cell) * 0.4;
  return max(fine, max(medium, coarse));
}

void main() {
  vec3 ray = corner_ray + screen.x * ray_across + screen.y * ray_up;
  vec2 point = eye.xz + ray.xz * (eye.y / max(-ray.y, 1e-4));
  float from_centre = length(point);

  vec2 blocked = texture(shade, 0.5 * point + 0.5).rg * (1.0 - smoothstep(0.85, 1.0, from_centre));
  vec3 ground = mix(ground_colour, line_colour, grid(point));
  ground *= (1.0 - blocked.r * sun_shadow) * (1.0 - blocked.g * sky_shadow);

  float opacity = ground_opacity * step(ray.y, 0.0) * (1.0 - smoothstep(0.2, 1.9, from_centre));
  // Less than one level of even noise, or the gradients would show as bands.
  float dither = (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) / 255.0;
  pixel = vec4(mix(mix(background_low, background_high, screen.y), ground, opacity) + dither, 1.0);
}
