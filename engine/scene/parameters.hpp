#pragma once

#include <limits>
#include <span>
#include <string>
#include <string_view>

// The one table of scene keys. The reader, --set, the viewer's sliders and docs/scene.md all follow it.
namespace pliant {

struct Interval {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  bool excludes_min = false;
  bool excludes_max = false;

  /// False for NaN and the infinities.
  [[nodiscard]] bool contains(double value) const;
};

struct SliderRange {
  double min = 0;
  double max = 0;  ///< Equal to `min` where the useful range depends on the scene, or there is no slider.
  bool logarithmic = false;
};

enum class ParameterType {
  flag,
  integer,
  number,
  number_or_auto,
  vector,            ///< Three numbers.
  integer_vector,    ///< Three whole numbers.
  pair,              ///< Two numbers.
  integer_pair,      ///< Two whole numbers.
  number_or_vector,  ///< One number stands for all three.
  text,
  choice,
};

struct Parameter {
  std::string_view name;  ///< Dotted, without the names of bodies and handles: "body.material.young".
  ParameterType type = ParameterType::number;
  std::string_view unit{};
  Interval range{};                  ///< Of a number, or of each component.
  std::string_view default_value{};  ///< In TOML. Empty where the key has no default.
  std::string_view help{};
  SliderRange slider{};
  std::span<const std::string_view> choices{};  ///< In the order of the enumerators that they name.
};

std::span<const Parameter> parameters();

/// Throws std::out_of_range if `schema` has no such name.
const Parameter& parameter(std::string_view name, std::span<const Parameter> schema = parameters());

/// The word for an enumerator of the parameter with this name.
template <class Enum>
std::string_view choice_name(std::string_view name, Enum value) {
  return parameter(name).choices[static_cast<std::size_t>(value)];
}

/// What a parameter accepts, in words: "a number above 0".
std::string describe_values(const Parameter& parameter);

}  // namespace pliant
