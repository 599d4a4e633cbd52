#pragma once

#include <toml++/toml.h>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/parameters.hpp"

namespace pliant {

/// One TOML table, read against the parameters that describe it. An absent key reads as its default, and
/// every fault throws an InputError that names the place, the key and what the key accepts.
class TableReader {
 public:
  /// The scene's top level.
  explicit TableReader(const toml::table& root) : TableReader(root, parameters(), "", "") {}

  /// The same table, read against parameters that are named as from here: "box.size" within a body.
  [[nodiscard]] TableReader with_schema(std::span<const Parameter> schema) const {
    return {*table_, schema, "", label_};
  }

  /// Throws on any key that is neither in the schema nor among `others`.
  void refuse_unknown_keys(std::span<const std::string_view> others = {}) const;
  /// Fails with `problem` on the first of `keys` that is present.
  void refuse_keys(std::initializer_list<std::string_view> keys, std::string_view problem) const;

  [[nodiscard]] bool flag(std::string_view key) const;
  [[nodiscard]] int integer(std::string_view key) const;
  [[nodiscard]] double number(std::string_view key) const;
  [[nodiscard]] std::optional<double> number_or_auto(std::string_view key) const;
  /// Empty where the key is absent, whatever its default.
  [[nodiscard]] std::optional<double> given_number(std::string_view key) const;
  /// Of the types vector, integer_vector and number_or_vector.
  [[nodiscard]] glm::dvec3 vector(std::string_view key) const;
  /// Of the types pair and integer_pair.
  [[nodiscard]] glm::dvec2 pair(std::string_view key) const;
  [[nodiscard]] std::string text(std::string_view key) const;
  /// Index into the parameter's choices.
  [[nodiscard]] int choice(std::string_view key) const;

  /// A table that is absent reads as an empty one.
  [[nodiscard]] TableReader table(std::string_view key) const;
  /// The entries of an array of tables.
  [[nodiscard]] std::vector<TableReader> tables(std::string_view key) const;

  /// Null where the key is absent.
  [[nodiscard]] const toml::node* find(std::string_view key) const { return table_->get(key); }

  /// Throws "<place>: <label><key> <problem>". With an empty key, the table itself is at fault.
  [[noreturn]] void fail(std::string_view key, std::string_view problem) const;

 private:
  /// The table's keys are in `schema` under `prefix` ("body.material."). Messages put `label`
  /// ("body.cow.material.") before them.
  TableReader(const toml::node& node, std::span<const Parameter> schema, std::string prefix,
              std::string label);

  /// The remedy for a key that is spelt right, but belongs to another table.
  [[nodiscard]] std::optional<std::string> proper_place(std::string_view key) const;
  [[nodiscard]] const Parameter& describe(std::string_view key) const;
  [[nodiscard]] const toml::node& value(std::string_view key) const;
  [[nodiscard]] double checked_number(std::string_view key, const toml::node& node) const;
  [[noreturn]] void refuse_value(std::string_view key) const;

  const toml::table* table_;
  std::span<const Parameter> schema_;
  std::string prefix_;
  std::string label_;
  toml::table defaults_;
};

}  // namespace pliant
