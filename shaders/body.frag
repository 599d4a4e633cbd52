#version 330 core
// Lights a surface with the sun, the sky, the ground's glow and a fill from the eye.

uniform vec4 colour;     // sRGB. Alpha is the opacity seen face on.
uniform vec4 highlight;  // Centre and radius.
uniform float thinness;  // 1 for cloth, else 0.
uniform vec3 eye;
uniform vec3 towards_sun;
uniform mat4 world_to_sun;
uniform sampler2DShadow shadow_map;
uniform float shadow_reach;  // Half the width of the shadow map, m.
uniform float ground_height;

in vec3 point;
in vec3 smooth_normal;
out vec4 pixel;

const vec3 sun_light = vec3(0.62, 0.58, 0.52);
const vec3 sky_light = vec3(0.36, 0.39, 0.45);
const vec3 ground_light = vec3(0.25, 0.23, 0.22);
const float fill_light = 0.2;
const float translucency = 0.3;  // The share of the sun that glows through cloth.
const float back_pallor = 0.22;  // How much nearer to white its back is.
const float penumbra = 0.0035;  // Radius, as a fraction of the shadow map.
const int shadow_taps = 12;

// The share of the sun that reaches this point.
float sunlit(vec3 normal) {
  // Lifted by the filter's radius, so that a surface does not shade itself.
  vec3 lifted = point + normal * (2.0 * penumbra * shadow_reach);
  vec3 centre = (world_to_sun * vec4(lifted, 1.0)).xyz;
  float lit = 0.0;
  for (int tap = 0; tap < shadow_taps; ++tap) {
    float golden_turn = 2.39996 * float(tap);
    vec2 offset = sqrt((float(tap) + 0.5) / float(shadow_taps)) * vec2(cos(golden_turn), sin(golden_turn));
    lit += texture(shadow_map, 0.5 * centre + 0.5 + vec3(penumbra * offset, 0.0));
  }
  float off_the_map = smoothstep(0.9, 1.0, max(abs(centre.x), abs(centre.y)));
  return mix(lit / float(shadow_taps), 1.0, off_the_map);
}

vec3 albedo() {
  float held = highlight.w > 0.0 ? 1.0 - smoothstep(0.5, 1.0, distance(point, highlight.xyz) / highlight.w) : 0.0;
  float pallor = gl_FrontFacing ? 0.0 : thinness * back_pallor;
  return pow(mix(colour.rgb, vec3(1.0), 0.3 * held + pallor), vec3(2.2));
}

void main() {
  vec3 normal = normalize(gl_FrontFacing ? smooth_normal : -smooth_normal);
  vec3 towards_eye = normalize(eye - point);
  float facing = abs(dot(normal, towards_eye));
  float grazing = pow(max(1.0 - facing, 0.0), 3.0);

  float incidence = dot(normal, towards_sun);
  float sunward = incidence >= 0.0 ? 1.0 : -1.0;
  vec3 sun = sun_light * max(incidence, -thinness * translucency * incidence) * sunlit(sunward * normal);
  float near_ground = exp(-30.0 * max(point.y - ground_height, 0.0) / shadow_reach);
  float open_sky = 1.0 - 0.5 * near_ground * (0.5 - 0.5 * normal.y);
  vec3 ambient = open_sky * (mix(ground_light, sky_light, 0.5 + 0.5 * normal.y) + fill_light * facing);
  float gloss = mix(0.22, 0.05, thinness) * pow(max(dot(normal, normalize(towards_sun + towards_eye)), 0.0), 48.0);

  vec3 light = albedo() * (sun + ambient) + gloss * sun + 0.2 * grazing * ambient;
  pixel = vec4(pow(light, vec3(1.0 / 2.2)), mix(colour.a, 1.0, 0.45 * grazing));
}
