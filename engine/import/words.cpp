#include "engine/import/words.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "engine/error.hpp"
#include "engine/input_files.hpp"

namespace pliant {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view blanks = " \t";

}  // namespace

std::string read_text_file(const std::filesystem::path& path) {
  std::string text = read_whole(path);
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  return text;
}

std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view taken = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(taken.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
  return taken;
}

std::string_view take_line(std::string_view& text) {
  std::string_view line = take_until(text, "\r\n");
  line = line.substr(0, line.find('#'));
  return line.substr(0, line.find_last_not_of(blanks) + 1);
}

void append_words(std::string_view line, Words& words) {
  while (!line.empty()) {
    if (const std::string_view word = take_until(line, blanks); !word.empty()) words.push_back(word);
  }
}

template <typename Number>
std::optional<Number> parse_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || end != word.data() + word.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

template std::optional<int> parse_number(std::string_view);
template std::optional<double> parse_number(std::string_view);

double finite_number(std::string_view word) {
  if (const std::optional<double> value = parse_number<double>(word)) return *value;
  throw InputError(fmt::format("{} is not a finite number; {}", quoted_word(word),
                               word.find(',') != std::string_view::npos
                                   ? "write decimals with a point, as in 1.5, and put spaces between numbers"
                                   : "correct it, or export the mesh again"));
}

std::string quoted_word(std::string_view word) {
  constexpr std::size_t longest = 40;
  std::string shown;
  for (const unsigned char byte : word.substr(0, longest)) {
    shown +=
        byte >= ' ' && byte <= '~' ? std::string(1, static_cast<char>(byte)) : fmt::format("\\x{:02X}", byte);
  }
  return fmt::format("\"{}{}\"", shown, word.size() > longest ? "…" : "");
}

}  // namespace pliant
