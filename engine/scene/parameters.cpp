#include "engine/scene/parameters.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "engine/material/material_model.hpp"
#include "engine/scene/fabrics.hpp"
#include "engine/scene/substances.hpp"

namespace pliant {
namespace {

using enum ParameterType;

constexpr auto solver_names = std::to_array<std::string_view>({"pncg", "pbng", "pd-cloth"});
constexpr auto acceleration_names = std::to_array<std::string_view>({"sor", "chebyshev", "none"});
constexpr auto kind_names = std::to_array<std::string_view>({"solid", "cloth", "collider"});
constexpr auto beta_names = std::to_array<std::string_view>(
    {"dai-kou", "fletcher-reeves", "polak-ribiere", "conjugate-descent", "hager-zhang"});
constexpr auto axes_names = std::to_array<std::string_view>({"x", "y", "z", "xy", "xz", "yz", "xyz"});

// Ranges are wider than any real scene, yet keep the squares of lengths and speeds within float32.
constexpr Interval unbounded{};
constexpr Interval signed_million{-1e6, 1e6};
constexpr Interval poisson_ratios{.min = 0, .max = 0.5, .excludes_max = true};
constexpr Interval up_to(double max) { return {.min = 0, .max = max, .excludes_min = true}; }
constexpr SliderRange no_slider{};
constexpr bool logarithmic = true;

// clang-format off
constexpr auto parameter_table = std::to_array<Parameter>({
    {"summary", text, "", unbounded, "\"\"", "One line about the scene, shown in the list of presets"},
    {"solver", choice, "", unbounded, "\"pncg\"", "PNCG never lets surfaces cross; PBNG finds equilibria, and lets them overlap a little; PD cloth is for scenes with cloth, where it is the default", no_slider, solver_names},
    {"quasistatic", flag, "", unbounded, "", "Each frame is an equilibrium, without inertia. Only for PBNG, where it is the default"},
    {"time_step", number, "s", {1e-9, 1e3}, "0.01", "Time that one frame advances", {1e-3, 0.05, logarithmic}},
    {"substeps", integer, "", {1, 1e4}, "1", "Equal steps into which a frame is divided", {1, 16}},
    {"frames", integer, "", {0, 1e9}, "200", "Frames that `pliant run` simulates"},
    {"gravity", vector, "m/s²", signed_million, "[0, -9.81, 0]", "Acceleration of every solid and cloth", {-20, 20}},
    {"iterations", integer, "", {1, 1e7}, "100", "Budget for one substep. An equilibrium's is 2000 by default, since no later step makes up for its error", {1, 2000, logarithmic}},
    {"tolerance", number, "", {0, 1}, "1e-3", "Error at which a step stops, as a fraction of its motion or, if quasistatic, of the strain; 0 spends the whole budget", {1e-5, 0.1, logarithmic}},
    {"coarse", flag, "", unbounded, "true", "With false, PNCG has the Jacobi preconditioner alone, and PBNG its sweeps alone, and PD cloth no subspace"},
    {"acceleration", choice, "", unbounded, "\"sor\"", "How PBNG extrapolates its sweeps when `coarse` is false", no_slider, acceleration_names},
    {"beta", choice, "", unbounded, "\"dai-kou\"", "How conjugate gradients weighs the previous direction", no_slider, beta_names},
    {"capped_steps", flag, "", unbounded, "false", "The PNCG paper's rule: an iteration moves at most dhat / 2"},
    {"detail", number, "", up_to(100), "1.0", "Scales the resolution of generated shapes"},
    {"residual_forwarding", number, "", {0, 2}, "0.0", "PD cloth's gain on the error that a step hands to the next", {0, 2}},
    {"local_global", flag, "", unbounded, "false", "PD cloth iterates as its paper does, with that barrier, in place of conjugate gradients"},
    {"sweeps", integer, "", {1, 1e4}, "8", "Jacobi sweeps in each iteration of `local_global`, rounded up to an even number of passes"},
    {"fused_sweeps", integer, "", {1, 2}, "1", "Jacobi sweeps that `local_global` makes in one pass: the order of its A-Jacobi"},
    {"warm_start", flag, "", unbounded, "false", "PD cloth first solves each step in its 120 smoothest modes, without contacts"},

    {"contact.enabled", flag, "", unbounded, "true", "With false, bodies pass through each other and the ground"},
    {"contact.dhat", number_or_auto, "m", up_to(1e3), "\"auto\"", "Distance at which surfaces start to repel"},
    {"contact.kappa", number_or_auto, "kg", up_to(1e18), "\"auto\"", "Stiffness of a contact, times the squared time step"},
    {"contact.friction", number, "", {0, 100}, "0.3", "Coulomb's coefficient", {0, 1.5}},

    {"air.density", number, "kg/m³", {0, 1e5}, "1.2", "Of the air that drags on cloth; there is none without an `[air]` table", {0, 5}},
    {"air.wind", vector, "m/s", {-1e3, 1e3}, "[0, 0, 0]", "Its mean velocity", {-20, 20}},
    {"air.gusts", number, "", {0, 2}, "0.2", "How much the wind varies in space and time, as a fraction of its speed", {0, 1}},

    {"ground.height", number, "m", signed_million, "0", "Height of an endless floor; there is none without a `[ground]` table"},

    {"camera.eye", vector, "m", unbounded, "", "Where pictures are taken from; without a `[camera]` table, from where all the action is seen"},
    {"camera.target", vector, "m", unbounded, "", "The point that the camera looks at"},

    {"body.name", text, "", unbounded, "", "Unique; names the body's output files. By default its mesh file's stem, or `body1`, `body2`, …"},
    {"body.kind", choice, "", unbounded, "\"solid\"", "A collider is a surface that only its handles and its clip move. A shape without an inside, such as a `sheet`, is cloth by default", no_slider, kind_names},
    {"body.tets", integer, "", {1, 2e7}, "", "Number of tetrahedra to aim for, where a surface is filled. For cloth or a collider, it sets how fine a round shape is", {500, 1e5, logarithmic}},
    {"body.scale", number_or_vector, "", up_to(1e9), "1", "Applied first"},
    {"body.rotate", vector, "°", signed_million, "[0, 0, 0]", "Rotation vector, applied second"},
    {"body.position", vector, "m", signed_million, "[0, 0, 0]", "Translation, applied last"},
    {"body.velocity", vector, "m/s", signed_million, "[0, 0, 0]", "At the start"},
    {"body.damping", number, "s", {0, 1e3}, "0", "Viscosity over stiffness; it never slows rigid motion", {0, 0.1}},
    {"body.pressure", number, "Pa", {-1e9, 1e9}, "0", "On cloth, towards its front: outwards, if it is closed", {-50, 200}},
    {"body.wearer", text, "", unbounded, "", "The solid or collider that this cloth is [let out to fit](#garments)"},

    {"body.material.model", choice, "", unbounded, "\"stable-neo-hookean\"", "Elastic energy of a solid. With PD cloth it is always \"arap\"", no_slider, material_model_names},
    {"body.material.substance", choice, "", unbounded, "", "Gives a solid the values of a [substance](#substances), which the other keys override", no_slider, substance_names},
    {"body.material.young", number, "Pa", up_to(1e15), "1e5", "Young's modulus", {1e3, 1e9, logarithmic}},
    {"body.material.poisson", number, "", poisson_ratios, "0.4", "Poisson's ratio", {0, 0.49}},
    {"body.material.density", number, "kg/m³", up_to(1e9), "1000", "Mass for each unit of volume at rest. For cloth it is in kg/m², and 0.2 by default", {10, 1e4, logarithmic}},
    {"body.material.fabric", choice, "", unbounded, "", "Gives cloth the values of a [fabric](#cloth), which the other keys override", no_slider, fabric_names},
    {"body.material.stretch", number, "N/m", up_to(1e12), "1000", "Cloth's tension for each unit of strain; it sets `warp`, `weft` and `shear` at once", {10, 1e5, logarithmic}},
    {"body.material.warp", number, "N/m", up_to(1e12), "", "The same along the warp alone"},
    {"body.material.weft", number, "N/m", up_to(1e12), "", "The same across the warp"},
    {"body.material.shear", number, "N/m", up_to(1e12), "", "Twice cloth's shear modulus; at most the lesser of `warp` and `weft`"},
    {"body.material.bend", number, "N·m", {0, 1e9}, "1e-5", "Cloth's flexural rigidity", {1e-7, 0.1, logarithmic}},
    {"body.material.strain_limit", number, "", {1e-3, 100}, "", "Strain near which cloth stiffens steeply: 0.1 is a tenth longer. By default there is none"},

    {"body.clip.name", text, "", unbounded, "", "The [animation](characters.md) in its mesh file that a solid or collider plays; by default the first. There is none without a `clip` table, or with `clip = false`"},
    {"body.clip.speed", number, "", {0, 1e3}, "1", "Seconds of the clip in a second; 0 holds its first pose"},
    {"body.clip.loop", flag, "", unbounded, "true", "With false, the last pose is held"},
    {"body.clip.ease", number, "s", {0, 1e6}, "0.5", "In which the clip takes over from the bind pose"},

    {"body.stiffness.young", number, "Pa", up_to(1e15), "", "Young's modulus of the tets whose centres are in the region. A later `[[body.stiffness]]` wins"},
    {"body.stiffness.region.min", vector, "m", unbounded, "", "Lower corner of that box, in world space at the start"},
    {"body.stiffness.region.max", vector, "m", unbounded, "", "Its upper corner"},

    {"body.binding.to", text, "", unbounded, "", "The body that this one's vertices are tied to"},
    {"body.binding.region.min", vector, "m", unbounded, "", "Lower corner of a box, in world space at the start, outside which none are tied"},
    {"body.binding.region.max", vector, "m", unbounded, "", "Its upper corner"},
    {"body.binding.within", number, "m", {0, 1e6}, "", "Only vertices inside the other body or this near it are tied. By default half an edge or, with a region, any distance"},
    {"body.binding.stiffness", number_or_auto, "N/m", up_to(1e18), "\"auto\"", "Of all its springs together; \"auto\" is firmer than the material"},

    {"body.seam.to", text, "", unbounded, "", "The cloth that this one is sewn to; by default itself"},
    {"body.seam.region.min", vector, "m", unbounded, "", "Lower corner of a box, in world space at the start, round part of this cloth's border"},
    {"body.seam.region.max", vector, "m", unbounded, "", "Its upper corner"},
    {"body.seam.to_region.min", vector, "m", unbounded, "", "Lower corner of a box round the part of the other border"},
    {"body.seam.to_region.max", vector, "m", unbounded, "", "Its upper corner"},
    {"body.seam.time", number, "s", up_to(1e6), "0.5", "In which the borders are drawn together"},

    {"body.handle.name", text, "", unbounded, "", "Unique in the scene; names the handle in the report. By default `BODY-handle1`, …"},
    {"body.handle.axes", choice, "", unbounded, "\"xyz\"", "The coordinates that are held", no_slider, axes_names},
    {"body.handle.region.min", vector, "m", unbounded, "", "Lower corner of the box, in world space at the start, whose vertices are held"},
    {"body.handle.region.max", vector, "m", unbounded, "", "Its upper corner. Without a region, the whole body is held"},
    {"body.handle.pivot", vector, "m", signed_million, "", "The point that it turns about; by default the centre of the held vertices' bounding box"},
    {"body.handle.keys.time", number, "s", {.min = 0}, "", "When the handle arrives; later than the key before"},
    {"body.handle.keys.move", vector, "m", signed_million, "[0, 0, 0]", "Translation from the start"},
    {"body.handle.keys.turn", vector, "°", signed_million, "[0, 0, 0]", "Rotation vector about the pivot; whole turns count"},
});
// clang-format on

/// With a leading space, or empty where every finite number is allowed.
std::string describe_range(const Interval& range) {
  if (std::isinf(range.min)) return "";
  const std::string lower = fmt::format(" {} {:g}", range.excludes_min ? "above" : "from", range.min);
  if (std::isinf(range.max)) return range.excludes_min ? lower : lower + " up";
  const char* link = range.excludes_max ? "to below" : range.excludes_min ? "and up to" : "to";
  return fmt::format("{} {} {:g}", lower, link, range.max);
}

}  // namespace

bool Interval::contains(double value) const {
  return std::isfinite(value) && (excludes_min ? value > min : value >= min) &&
         (excludes_max ? value < max : value <= max);
}

std::span<const Parameter> parameters() { return parameter_table; }

const Parameter& parameter(std::string_view name, std::span<const Parameter> schema) {
  const auto found = std::ranges::find(schema, name, &Parameter::name);
  if (found == schema.end()) throw std::out_of_range(fmt::format("no parameter is called {}", name));
  return *found;
}

std::string describe_values(const Parameter& parameter) {
  const std::string range = describe_range(parameter.range);
  switch (parameter.type) {
    case flag:
      return "true or false";
    case integer:
      return "a whole number" + range;
    case number:
      return "a number" + range;
    case number_or_auto:
      return "\"auto\" or a number" + range;
    case vector:
      return "a list of three numbers" + range;
    case integer_vector:
      return "a list of three whole numbers" + range;
    case pair:
      return "a list of two numbers" + range;
    case integer_pair:
      return "a list of two whole numbers" + range;
    case number_or_vector:
      return "a number, or a list of three," + range;
    case choice:
      return fmt::format("{}\"{}\"", parameter.choices.size() > 1 ? "one of " : "",
                         fmt::join(parameter.choices, "\", \""));
    case text:
      break;
  }
  return "text in quotes";
}

}  // namespace pliant
