#include "engine/scene/overrides.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <sstream>
#include <vector>

#include "engine/error.hpp"
#include "engine/scene/suggest.hpp"

namespace pliant {
namespace {

constexpr std::string_view origin_prefix = "--set ";

struct Override {
  std::string origin;  ///< "--set KEY=VALUE"
  std::string value;   ///< In TOML.

  [[noreturn]] void fail(std::string_view problem) const {
    throw InputError(fmt::format("{}: {}", origin, problem));
  }
};

/// Shells eat quotes and people write ".5", so what is not TOML is taken as a number or else as text.
std::string to_toml(const std::string& value) {
  try {
    if (toml::parse("value = " + value).size() == 1) return value;
  } catch (const toml::parse_error&) {
    double number = 0;
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
    if (error == std::errc{} && *end == '\0') return fmt::format("{}", number);
  }
  std::ostringstream quoted;
  quoted << toml::value(value);
  return quoted.str();
}

/// Takes a name and its dot off the front of `key`. Names may hold dots, so the longest that fits wins.
toml::table& take_named_entry(toml::array& list, std::string_view noun, std::string_view& key,
                              const Override& change) {
  std::vector<std::string_view> names;
  toml::table* best = nullptr;
  std::size_t best_size = 0;
  for (toml::node& entry : list) {
    const auto name = toml::node_view(entry)["name"].value<std::string_view>();
    if (!name) continue;
    names.push_back(*name);
    if (key == *name) change.fail(fmt::format("add the key to set, after \"{}.{}.\"", noun, key));
    if (key.starts_with(std::string(*name) + '.') && name->size() >= best_size) {
      best = entry.as_table();
      best_size = name->size();
    }
  }
  if (!best) {
    const std::string_view wanted = key.substr(0, key.find('.'));
    change.fail(fmt::format("no {} is called \"{}\"; {}", noun, wanted, suggest(wanted, names)));
  }
  key.remove_prefix(best_size + 1);
  return *best;
}

/// The keys of a material that say more exactly what `key` says.
std::vector<std::string_view> finer_keys(std::string_view key) {
  if (key == "substance") return {"young", "poisson", "density"};
  if (key == "fabric") return {"stretch", "warp", "weft", "shear", "bend", "density", "strain_limit"};
  if (key == "stretch") return {"warp", "weft", "shear"};
  return {};
}

/// Or the scene's own numbers would undo the change. Other overrides stay, in whatever order they come.
void drop_finer_keys(toml::table& material, std::string_view key) {
  for (const std::string_view finer : finer_keys(key)) {
    const toml::node* given = material.get(finer);
    if (given && !(given->source().path && given->source().path->starts_with(origin_prefix)))
      material.erase(finer);
  }
}

/// Parses `key = value` rather than building it, so that every new node knows where it came from.
void replace_entry(toml::table& table, std::string_view key, const Override& change) {
  toml::table parsed;
  try {
    parsed = toml::parse(fmt::format("{} = {}", key, change.value), change.origin);
  } catch (const toml::parse_error&) {
    change.fail("this is not a dotted key and a value; write, for example, contact.friction=0.5");
  }
  for (auto&& [name, node] : parsed) table.insert_or_assign(name, std::move(node));
}

void assign(toml::table& table, std::string_view key, const Override& change) {
  const std::size_t dot = key.find('.');
  if (dot == std::string_view::npos) return replace_entry(table, key, change);
  const std::string_view head = key.substr(0, dot);
  std::string_view rest = key.substr(dot + 1);
  const auto child = table[head];
  if (child.is_table() && head == "material") drop_finer_keys(*child.as_table(), rest);
  if (child.is_table()) return assign(*child.as_table(), rest, change);
  if (head == "body" || head == "handle") {
    toml::array none;
    toml::table& entry = take_named_entry(child.is_array() ? *child.as_array() : none, head, rest, change);
    return assign(entry, rest, change);
  }
  if (child) change.fail(fmt::format("{0} has no parts to set; give all of it, as in {0}=VALUE", head));
  replace_entry(table, key, change);
}

}  // namespace

void apply_override(toml::table& document, std::string_view assignment) {
  Override change{.origin = fmt::format("{}{}", origin_prefix, assignment), .value = {}};
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) change.fail("the value is missing; write KEY=VALUE");
  change.value = to_toml(boost::trim_copy(std::string(assignment.substr(equals + 1))));
  assign(document, boost::trim_copy(std::string(assignment.substr(0, equals))), change);
}

}  // namespace pliant
