#include "engine/import/mesh_stream.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "engine/error.hpp"

namespace pliant {
namespace {

template <class T>
double decode(std::string_view bytes, std::endian order) {
  std::array<char, sizeof(T)> own{};
  bytes.copy(own.data(), own.size());
  if (order != std::endian::native) std::ranges::reverse(own);
  return static_cast<double>(std::bit_cast<T>(own));
}

struct Coding {
  std::size_t bytes;
  double (*decode)(std::string_view, std::endian);
};

template <class... Types>
constexpr std::array<Coding, sizeof...(Types)> codings_of{{{sizeof(Types), decode<Types>}...}};

/// By Scalar.
constexpr auto codings = codings_of<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t,
                                    std::uint32_t, std::uint64_t, float, double>;

}  // namespace

MeshStream::MeshStream(std::filesystem::path path)
    : path_(std::move(path)), text_(read_text_file(path_)), unread_(text_) {}

const Words& MeshStream::next_line() {
  words_.clear();
  next_word_ = 0;
  in_text_ = true;
  for (; words_.empty() && !unread_.empty(); ++line_) append_words(take_line(unread_), words_);
  if (!words_.empty() && !order_ && words_[0].find('\0') != std::string_view::npos)
    refuse("this is binary or UTF-16, where text is due; save it as ASCII or UTF-8");
  return words_;
}

void MeshStream::skip(std::size_t bytes) {
  if (bytes > unread_.size()) refuse("the file ends too soon; it was cut short, so copy or export it again");
  if (!order_) line_ += static_cast<int>(std::ranges::count(unread_.substr(0, bytes), '\n'));
  unread_.remove_prefix(bytes);
}

void MeshStream::begin_row(std::string_view what) {
  in_text_ = !order_;
  if (order_ ? unread_.empty() : next_line().empty())
    refuse(fmt::format("the file ends where {} is due; correct its counts, or export it again", what));
}

std::string_view MeshStream::take_word() {
  if (words_left() == 0) refuse("a number is missing; complete the line");
  return words_[next_word_++];
}

double MeshStream::take_value(Scalar type) {
  const Coding& coding = codings.at(static_cast<std::size_t>(type));
  const std::string_view bytes = unread_.substr(0, coding.bytes);
  skip(coding.bytes);
  return coding.decode(bytes, *order_);
}

double MeshStream::number(Scalar type) {
  if (!in_text_) {
    const double value = take_value(type);
    if (!std::isfinite(value)) refuse(fmt::format("{} is not a finite number; export the mesh again", value));
    return value;
  }
  const std::string_view word = take_word();
  try {
    return finite_number(word);
  } catch (const InputError& error) {
    refuse(error.what());
  }
}

long MeshStream::whole(Scalar type, std::string_view what, double most) {
  const double value = number(type);
  if (value < 0 || value > most || value != std::floor(value))
    refuse(fmt::format("{} is {}, and this file has room for 0 to {}; correct it, or export the mesh again",
                       what, value, most));
  return static_cast<long>(value);
}

void MeshStream::skip_number(Scalar type) {
  if (in_text_) {
    take_word();
  } else {
    take_value(type);
  }
}

void MeshStream::end_row() const {
  if (in_text_ && words_left() > 0)
    refuse(fmt::format("{} is one number too many; correct the line, or the counts before it",
                       quoted_word(words_[next_word_])));
}

void MeshStream::read_words_from(std::size_t word) { next_word_ = std::min(word, words_.size()); }

void MeshStream::refuse(std::string_view cause_and_remedy) const {
  if (order_) refuse_file(fmt::format("at byte {}, {}", text_.size() - unread_.size(), cause_and_remedy));
  refuse_at(std::max(line_, 1), cause_and_remedy);
}

void MeshStream::refuse_at(int line, std::string_view cause_and_remedy) const {
  throw InputError(fmt::format("{}:{}: {}", path_.string(), line, cause_and_remedy));
}

void MeshStream::refuse_file(std::string_view cause_and_remedy) const {
  throw InputError(fmt::format("{}: {}", path_.string(), cause_and_remedy));
}

}  // namespace pliant
