#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the readers of text meshes share: files, lines, words and numbers.
namespace pliant {

using Words = std::vector<std::string_view>;

/// The file's bytes, less a UTF-8 byte order mark. Throws InputError, which names the file.
std::string read_text_file(const std::filesystem::path& path);

/// Takes the text up to the first of `separators` off the front of `text`, and drops the separator.
std::string_view take_until(std::string_view& text, std::string_view separators);

/// Takes a line, ended by LF, CRLF or CR, off the front of `text`. Returns it without its # comment and
/// trailing blanks.
std::string_view take_line(std::string_view& text);

/// Appends the words that spaces and tabs separate.
void append_words(std::string_view line, Words& words);

/// Empty unless the whole word is a finite number. `Number` is int or double.
template <typename Number>
std::optional<Number> parse_number(std::string_view word);

/// Throws InputError with the cause and the remedy, for the caller to add the file and the line.
double finite_number(std::string_view word);

/// Short and printable, whatever the file holds.
std::string quoted_word(std::string_view word);

}  // namespace pliant
