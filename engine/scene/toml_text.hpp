#pragma once

#include <fmt/format.h>

#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <vector>

// TOML as a person would write it: keys in the order given, and numbers as short as reads back exactly.
namespace pliant {

/// The keys of one table.
class TomlTable {
 public:
  template <class Value>
  TomlTable& put(std::string_view key, const Value& value) {
    entries_.push_back(fmt::format("{} = {}", key, text_of(value)));
    return *this;
  }
  /// Leaves out a value that goes without saying.
  template <class Value>
  TomlTable& put(std::string_view key, const Value& value, const Value& usual) {
    return value == usual ? *this : put(key, value);
  }
  template <class Value>
  TomlTable& put(std::string_view key, const std::optional<Value>& value) {
    return value ? put(key, *value) : *this;
  }

  /// A line for each key.
  [[nodiscard]] std::string lines() const;
  /// The same after a blank line and a header, as "[ground]".
  [[nodiscard]] std::string under(std::string_view header) const {
    return fmt::format("\n{}\n{}", header, lines());
  }
  [[nodiscard]] bool empty() const { return entries_.empty(); }

 private:
  static std::string text_of(bool value) { return value ? "true" : "false"; }
  static std::string text_of(std::integral auto value) { return fmt::format("{}", value); }
  static std::string text_of(double value);
  static std::string text_of(std::string_view text);
  static std::string text_of(const TomlTable& table);
  static std::string text_of(const std::vector<TomlTable>& tables);
  template <glm::length_t length, class Number>
  static std::string text_of(const glm::vec<length, Number>& vector) {
    std::string text = "[";
    for (glm::length_t axis = 0; axis < length; ++axis)
      text += (axis > 0 ? ", " : "") + text_of(vector[axis]);
    return text + "]";
  }

  std::vector<std::string> entries_;
};

}  // namespace pliant
