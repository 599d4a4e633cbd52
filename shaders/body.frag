#version 330 core
// Lights an opaque body with the sun, the sky, the ground's glow and a fill from the eye. BodyPass defines the
// macros. Light is the square of a colour, which is near enough to sRGB's curve and much cheaper.

uniform vec3 colour;
uniform float thinness;  // 1 for cloth, else 0.
uniform float section;   // 1 on the faces that a cut lays bare, else 0.
uniform float wires;     // 1 where edges are drawn, else 0.
uniform float line_width;
uniform sampler1D legend;
uniform float legend_high;
uniform vec4 sweep_palette[SWEEP_COLOURS];
uniform int highlight_count;
uniform vec4 highlight_spheres[MOST_HIGHLIGHTS];  // Centre and radius.
uniform vec4 highlight_tints[MOST_HIGHLIGHTS];
uniform vec3 eye;
uniform vec3 towards_sun;
uniform mat4 world_to_sun;
uniform sampler2DShadow shadow_map;
uniform float shadow_reach;  // Half the width of the shadow map, m.
uniform float ground_height;

in Surface {
  vec3 point;
  vec3 normal;
  float value;
  flat uint highlight_mask;
} surface;
#if CORNERS
in vec3 weights;
flat in vec3 corner_values;
#endif
out vec4 pixel;

const vec3 sun_light = vec3(0.64, 0.61, 0.55);
const vec3 sky_light = vec3(0.39, 0.42, 0.48);
const vec3 ground_light = vec3(0.22, 0.21, 0.22);
const float fill_light = 0.19;
const float solid_glow = 0.07;  // Light that has been through the material twice: it keeps shade colourful.
const float cloth_glow = 0.16;
const float translucency = 0.3;  // The share of the sun that glows through cloth.
const vec4 lining = vec4(1.0, 0.95, 0.86, 0.45);  // The tint of cloth's back, and of a solid's inside.
const float penumbra = 0.0042;                    // Radius, as a fraction of the shadow map.

// The share of the sun that reaches this point.
float sunlit(vec3 normal) {
  // Lifted by the filter's radius, so that a surface does not shade itself.
  vec3 lifted = surface.point + normal * (2.0 * penumbra * shadow_reach);
  vec3 centre = (world_to_sun * vec4(lifted, 1.0)).xyz;
  float lit = 0.0;
  for (int tap = 0; tap < SHADOW_TAPS; ++tap) {
    float golden_turn = 2.39996 * float(tap);
    vec2 offset = sqrt((float(tap) + 0.5) / float(SHADOW_TAPS)) * vec2(cos(golden_turn), sin(golden_turn));
    lit += texture(shadow_map, 0.5 * centre + 0.5 + vec3(penumbra * offset, 0.0));
  }
  float off_the_map = smoothstep(0.9, 1.0, max(abs(centre.x), abs(centre.y)));
  return mix(lit / float(SHADOW_TAPS), 1.0, off_the_map);
}

// What is not swept is grey.
vec3 sweep_colour(float number) { return number < 0.0 ? vec3(0.6) : sweep_palette[int(number) % SWEEP_COLOURS].rgb; }

vec3 paint() {
#if FIELD
  return texture(legend, surface.value / legend_high).rgb;
#elif SWEEPS
  // The nearest corner's, with a pixel's blur between two.
  vec3 lead = weights - max(weights.yzx, weights.zxy);
  vec3 share = clamp(0.5 + lead / (fwidth(lead) + 1e-6), 0.0, 1.0);
  mat3 colours = mat3(sweep_colour(corner_values.x), sweep_colour(corner_values.y), sweep_colour(corner_values.z));
  return colours * share / (share.x + share.y + share.z);
#else
  return mix(colour, lining.rgb, lining.a * (gl_FrontFacing ? section : thinness));
#endif
}

// Where triangles are only a few lines wide, their edges fade instead of filling them.
vec3 with_edges(vec3 base) {
#if CORNERS
  vec3 per_pixel = sqrt(dFdx(weights) * dFdx(weights) + dFdy(weights) * dFdy(weights)) + 1e-6;
  vec3 cover = clamp(0.5 + 0.5 * line_width - weights / per_pixel, 0.0, 1.0);
  cover *= clamp(1.2 - 2.5 * line_width * per_pixel, 0.2, 1.0);
  base *= 1.0 - 0.62 * wires * max(cover.x, max(cover.y, cover.z));
#endif
  return base;
}

// Each is a tinted disc inside a white ring, and stronger towards the body's outline.
vec3 with_highlights(vec3 base, float grazing) {
  for (int i = 0; i < highlight_count; ++i) {
    float from_centre = distance(surface.point, highlight_spheres[i].xyz);
    float pixels_inside = (highlight_spheres[i].w - from_centre) / max(fwidth(from_centre), 1e-6 * shadow_reach);
    if ((surface.highlight_mask >> i & 1u) == 0u) pixels_inside = -1e6;
    float ring = clamp(0.5 + line_width - abs(pixels_inside), 0.0, 1.0);
    vec4 tint = highlight_tints[i];
    base = mix(base, tint.rgb, clamp(pixels_inside, 0.0, 1.0) * min(tint.a * (1.0 + 5.0 * grazing), 0.9));
    base = mix(base, vec3(1.0), ring * min(0.2 + 1.8 * tint.a, 1.0));
  }
  return base;
}

void main() {
  vec3 normal = normalize(gl_FrontFacing ? surface.normal : -surface.normal);
  vec3 towards_eye = normalize(eye - surface.point);
  float facing = min(abs(dot(normal, towards_eye)), 1.0);
  float grazing = (1.0 - facing) * (1.0 - facing) * (1.0 - facing);
  vec3 albedo = with_highlights(with_edges(paint()), grazing);
  albedo *= albedo;

  float incidence = dot(normal, towards_sun);
  float sunward = incidence >= 0.0 ? 1.0 : -1.0;
  float sun = max(incidence, -thinness * translucency * incidence) * sunlit(sunward * normal);
  float near_ground = exp(-30.0 * max(surface.point.y - ground_height, 0.0) / shadow_reach);
  float open_sky = 1.0 - 0.5 * near_ground * (0.5 - 0.5 * normal.y);
  vec3 ambient = open_sky * (mix(ground_light, sky_light, 0.5 + 0.5 * normal.y) + fill_light * facing);
  float gloss = mix(0.22, 0.05, thinness) * pow(max(dot(normal, normalize(towards_sun + towards_eye)), 0.0), 48.0);

#if FIELD
  // Softer and white light, so that colours can be read against the legend.
  vec3 light = albedo * (0.3 + 0.7 * (sun * sun_light.g + ambient.g));
#else
  vec3 glow = albedo * mix(solid_glow, cloth_glow, thinness) * (1.0 - sun);
  vec3 light = albedo * (sun * sun_light + ambient + glow) + gloss * sun * sun_light + 0.2 * grazing * ambient;
#endif
  pixel = vec4(sqrt(light), 1.0);
}
