#include "engine/scene/toml_text.hpp"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <cmath>
#include <sstream>

namespace pliant {

std::string TomlTable::lines() const { return empty() ? "" : fmt::format("{}\n", fmt::join(entries_, "\n")); }

/// "-0" would be read as an integer, and lose its sign.
std::string TomlTable::text_of(double value) {
  return value == 0 && std::signbit(value) ? "-0.0" : fmt::format("{}", value);
}

std::string TomlTable::text_of(std::string_view text) {
  const toml::value value{std::string(text)};
  std::ostringstream stream;
  stream << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return stream.str();
}

std::string TomlTable::text_of(const TomlTable& table) {
  return fmt::format("{{ {} }}", fmt::join(table.entries_, ", "));
}

std::string TomlTable::text_of(const std::vector<TomlTable>& tables) {
  std::string text = "[\n";
  for (const TomlTable& table : tables) text += fmt::format("  {},\n", text_of(table));
  return text + "]";
}

}  // namespace pliant
