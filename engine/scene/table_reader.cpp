#include "engine/scene/table_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "engine/error.hpp"
#include "engine/scene/suggest.hpp"

namespace pliant {
namespace {

/// A value as the user might have written it, on one line.
std::string quote(const toml::node& node) {
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  if (const auto* text = node.as_string()) return fmt::format("{:?}", text->get());
  if (node.is_table()) return "a table";
  if (const auto* array = node.as_array()) {
    std::string items;
    for (const toml::node& item : *array) items += (items.empty() ? "" : ", ") + quote(item);
    return "[" + items + "]";
  }
  std::ostringstream stream;
  stream << toml::node_view(node);
  return stream.str();
}

std::string_view without_dot(std::string_view label) { return label.substr(0, label.size() - 1); }

/// Throws InputError with `message`, after the file and line or the --set that `where` came from.
[[noreturn]] void fail_at(const toml::source_region& where, std::string_view message) {
  if (!where.path || where.path->empty()) throw InputError(std::string(message));
  if (where.path->starts_with("--set ")) throw InputError(fmt::format("{}: {}", *where.path, message));
  throw InputError(fmt::format("{}:{}: {}", *where.path, where.begin.line, message));
}

}  // namespace

TableReader::TableReader(const toml::node& node, std::span<const Parameter> schema, std::string prefix,
                         std::string label)
    : table_(node.as_table()), schema_(schema), prefix_(std::move(prefix)), label_(std::move(label)) {
  if (!table_) {
    fail_at(node.source(), fmt::format("{} must be a table, {{ key = value, … }}, not {}",
                                       without_dot(label_), quote(node)));
  }
  std::string defaults;
  for (const Parameter& entry : schema_) {
    if (!entry.name.starts_with(prefix_) || entry.default_value.empty()) continue;
    defaults += fmt::format("{} = {}\n", entry.name.substr(prefix_.size()), entry.default_value);
  }
  defaults_ = toml::parse(defaults);
}

void TableReader::refuse_unknown_keys(std::span<const std::string_view> others) const {
  std::vector<std::string_view> known(others.begin(), others.end());
  for (const Parameter& entry : schema_) {
    if (!entry.name.starts_with(prefix_)) continue;
    const std::string_view rest = entry.name.substr(prefix_.size());
    const std::string_view key = rest.substr(0, rest.find('.'));
    if (std::ranges::find(known, key) == known.end()) known.push_back(key);
  }
  for (const auto& [key, node] : *table_) {
    if (std::ranges::find(known, key.str()) != known.end()) continue;
    const std::string remedy = proper_place(key.str()).value_or(suggest(key.str(), known));
    fail_at(node.source(), fmt::format("unknown key {}{}; {}", label_, key.str(), remedy));
  }
}

void TableReader::refuse_keys(std::initializer_list<std::string_view> keys, std::string_view problem) const {
  for (const std::string_view key : keys) {
    if (find(key)) fail(key, problem);
  }
}

bool TableReader::flag(std::string_view key) const {
  const auto* boolean = value(key).as_boolean();
  if (!boolean) refuse_value(key);
  return boolean->get();
}

int TableReader::integer(std::string_view key) const { return static_cast<int>(number(key)); }

double TableReader::number(std::string_view key) const { return checked_number(key, value(key)); }

std::optional<double> TableReader::number_or_auto(std::string_view key) const {
  if (value(key).value<std::string_view>() == "auto") return std::nullopt;
  return number(key);
}

std::optional<double> TableReader::given_number(std::string_view key) const {
  return find(key) ? std::optional(number(key)) : std::nullopt;
}

glm::dvec3 TableReader::vector(std::string_view key) const {
  const toml::array* array = value(key).as_array();
  if (!array && describe(key).type == ParameterType::number_or_vector) return glm::dvec3(number(key));
  if (!array || array->size() != 3) refuse_value(key);
  return {checked_number(key, (*array)[0]), checked_number(key, (*array)[1]),
          checked_number(key, (*array)[2])};
}

glm::dvec2 TableReader::pair(std::string_view key) const {
  const toml::array* array = value(key).as_array();
  if (!array || array->size() != 2) refuse_value(key);
  return {checked_number(key, (*array)[0]), checked_number(key, (*array)[1])};
}

std::string TableReader::text(std::string_view key) const {
  const auto* string = value(key).as_string();
  if (!string) refuse_value(key);
  return string->get();
}

int TableReader::choice(std::string_view key) const {
  const auto choices = describe(key).choices;
  const auto found = std::ranges::find(choices, text(key));
  if (found == choices.end()) refuse_value(key);
  return static_cast<int>(found - choices.begin());
}

TableReader TableReader::table(std::string_view key) const {
  static const toml::table empty;
  const toml::node* node = find(key);
  return {node ? *node : empty, schema_, fmt::format("{}{}.", prefix_, key),
          fmt::format("{}{}.", label_, key)};
}

std::vector<TableReader> TableReader::tables(std::string_view key) const {
  const toml::node* node = find(key);
  if (!node) return {};
  if (!node->is_array()) {
    fail(key, fmt::format("must be a list of tables; write [[{}{}]], with double brackets", prefix_, key));
  }
  std::vector<TableReader> entries;
  for (const toml::node& entry : *node->as_array()) {
    const std::string name = toml::node_view(entry)["name"].value_or(std::to_string(entries.size() + 1));
    entries.push_back(
        {entry, schema_, fmt::format("{}{}.", prefix_, key), fmt::format("{}{}.{}.", label_, key, name)});
  }
  return entries;
}

void TableReader::fail(std::string_view key, std::string_view problem) const {
  const toml::node* node = find(key);
  const std::string subject = key.empty() ? std::string(without_dot(label_)) : label_ + std::string(key);
  fail_at(node ? node->source() : table_->source(), fmt::format("{} {}", subject, problem));
}

std::optional<std::string> TableReader::proper_place(std::string_view key) const {
  const std::string tail = fmt::format(".{}", key);
  for (const Parameter& entry : schema_) {
    if (entry.name == key) return "it belongs at the top of the scene, before any table";
    if (!entry.name.ends_with(tail)) continue;
    const std::string_view table = entry.name.substr(0, entry.name.size() - tail.size());
    if (!table.starts_with(prefix_)) return fmt::format("it belongs in the table {}", table);
    return fmt::format("did you mean \"{}{}\"?", label_, entry.name.substr(prefix_.size()));
  }
  return std::nullopt;
}

const Parameter& TableReader::describe(std::string_view key) const {
  return parameter(prefix_ + std::string(key), schema_);
}

const toml::node& TableReader::value(std::string_view key) const {
  if (const toml::node* given = find(key)) return *given;
  if (const toml::node* fallback = defaults_.get(key)) return *fallback;
  fail(key, "is missing; give it " + describe_values(describe(key)));
}

double TableReader::checked_number(std::string_view key, const toml::node& node) const {
  if (!node.is_number()) refuse_value(key);
  const double number =
      node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.ref<double>();
  const Parameter& entry = describe(key);
  const bool whole = entry.type == ParameterType::integer || entry.type == ParameterType::integer_vector ||
                     entry.type == ParameterType::integer_pair;
  if (!entry.range.contains(number) || (whole && number != std::trunc(number))) refuse_value(key);
  return number;
}

void TableReader::refuse_value(std::string_view key) const {
  const Parameter& entry = describe(key);
  const std::string unit = entry.unit.empty() ? "" : fmt::format(" ({})", entry.unit);
  fail(key, fmt::format("must be {}{}, not {}", describe_values(entry), unit, quote(value(key))));
}

}  // namespace pliant
