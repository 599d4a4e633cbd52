#include "engine/import/obj_syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "engine/error.hpp"
#include "engine/import/words.hpp"

namespace pliant {
namespace {

/// Returns whether a backslash continues the statement.
bool append_statement_words(std::string_view line, Words& words) {
  const bool continues = line.ends_with('\\');
  if (continues) line.remove_suffix(1);
  append_words(line, words);
  return continues;
}

void check_corner(std::string_view corner) {
  std::string_view rest = corner;
  const std::string_view vertex = take_until(rest, "/");
  const std::string_view uv = take_until(rest, "/");
  const auto absent_or_whole = [](std::string_view word) { return word.empty() || parse_number<int>(word); };
  if (parse_number<int>(vertex) && absent_or_whole(uv) && absent_or_whole(rest)) return;
  throw InputError(fmt::format("{} is not a face's corner; write whole numbers, as in 7, 7/2, 7//3 or 7/2/3",
                               quoted_word(corner)));
}

/// Returns whether the statement gives geometry. Normals, groups, materials and the like do not.
bool check_statement(std::string_view keyword, std::span<const std::string_view> values) {
  const auto require = [&](std::size_t count, std::string_view what) {
    if (values.size() >= count) return;
    throw InputError(
        fmt::format("`{}` needs {} and has {}; complete the line", keyword, what, values.size()));
  };
  if (keyword == "v") {
    std::ranges::for_each(values, finite_number);
    require(3, "three coordinates");
  } else if (keyword == "vt") {
    std::ranges::for_each(values, finite_number);
    require(1, "one or two coordinates");
  } else if (keyword == "f") {
    std::ranges::for_each(values, check_corner);
    require(3, "three corners or more");
  } else if (keyword == "curv2" ||
             keyword.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string_view::npos) {
    return false;
  } else {
    throw InputError(
        fmt::format("{} is not an OBJ statement; the file must be Wavefront OBJ in ASCII or UTF-8, "
                    "with # before each comment",
                    quoted_word(keyword)));
  }
  return true;
}

}  // namespace

CheckedObj check_obj_syntax(std::string_view text, std::string_view file_name) {
  CheckedObj checked;
  Words words;
  for (int line = 1; !text.empty(); ++line) {
    const int first_line = line;
    words.clear();
    while (append_statement_words(take_line(text), words)) ++line;
    try {
      if (words.empty() || !check_statement(words[0], std::span(words).subspan(1))) continue;
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", file_name, first_line, error.what()));
    }
    if (words[0] == "f") checked.face_lines.push_back(first_line);
    for (const std::string_view word : words) checked.text.append(word).push_back(' ');
    checked.text.back() = '\n';
  }
  return checked;
}

}  // namespace pliant
