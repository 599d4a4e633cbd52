#pragma once

#include <bit>
#include <filesystem>
#include <optional>

#include "engine/import/words.hpp"

namespace pliant {

enum class Scalar { int8, uint8, int16, uint16, int32, uint32, uint64, float32, float64 };

/// A mesh file as rows of numbers, which are lines of text or, after read_binary(), packed values. So one
/// reader serves both forms. Every fault is an InputError that starts with the file, and its line or byte.
class MeshStream {
 public:
  explicit MeshStream(std::filesystem::path path);
  MeshStream(const MeshStream&) = delete;
  MeshStream& operator=(const MeshStream&) = delete;

  /// The next line that has any words, as text even in a binary file. Empty at the end.
  const Words& next_line();
  /// Rows are binary from here on.
  void read_binary(std::endian order) { order_ = order; }
  void skip(std::size_t bytes);

  /// `what` is for the message if the file ends here, as "a vertex".
  void begin_row(std::string_view what);
  /// The next of the row, or of the line last read. `type` matters only in binary.
  double number(Scalar type);
  /// The same, if it is a whole number from 0 to `most`.
  long whole(Scalar type, std::string_view what, double most = 1e15);
  /// A number of things to come, each of which takes a byte at least.
  long count(Scalar type, std::string_view what) {
    return whole(type, what, static_cast<double>(unread_.size()));
  }
  /// Numbers that nothing needs, such as normals, may be NaN.
  void skip_number(Scalar type);
  /// Refuses a line that goes on: a number that was split in two would shift the rest.
  void end_row() const;
  /// Reads the rest of the line as text, from this word on.
  void read_words_from(std::size_t word);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] int line() const { return line_; }
  [[nodiscard]] std::size_t words_left() const { return words_.size() - next_word_; }
  [[nodiscard]] std::string_view unread() const { return unread_; }
  [[nodiscard]] bool is_binary() const { return order_.has_value(); }

  [[noreturn]] void refuse(std::string_view cause_and_remedy) const;
  /// For a fault of an earlier line.
  [[noreturn]] void refuse_at(int line, std::string_view cause_and_remedy) const;
  /// For a fault of the file as a whole.
  [[noreturn]] void refuse_file(std::string_view cause_and_remedy) const;

 private:
  std::string_view take_word();
  double take_value(Scalar type);

  std::filesystem::path path_;
  std::string text_;
  std::string_view unread_;  ///< The end of `text_`.
  std::optional<std::endian> order_;
  bool in_text_ = true;  ///< Whether the row in hand is.
  int line_ = 0;
  Words words_;
  std::size_t next_word_ = 0;
};

}  // namespace pliant
