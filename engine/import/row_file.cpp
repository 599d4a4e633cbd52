#include "engine/import/row_file.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace pliant {

RowFile::RowFile(std::filesystem::path path, std::string_view rows_name, int most_rows)
    : MeshStream(std::move(path)), rows_name_(rows_name) {
  if (!advance()) refuse(fmt::format("it has no header and no {}; export the mesh again", rows_name_));
  header_ = numbers_;
  const double count = header_[0];
  if (count < 1 || count > most_rows || count != std::floor(count)) {
    refuse(
        fmt::format("the header says {} {}, and a body has 1 to {}; start the file with their count, or "
                    "export a coarser mesh",
                    count, rows_name_, most_rows));
  }
}

double RowFile::header(std::size_t place, double otherwise) const {
  return place < header_.size() ? header_[place] : otherwise;
}

void RowFile::for_each_row(std::size_t columns, std::string_view layout,
                           const std::function<void(std::span<const double>)>& visit) {
  const int header_line = line();
  const int count = static_cast<int>(header_[0]);
  std::size_t width = 0;
  for (int row = 0; row < count; ++row) {
    const int previous_line = line();
    if (!advance()) {
      refuse_at(header_line,
                fmt::format("the header says {} {}, but the file ends after {}; correct the count, or export "
                            "the mesh again",
                            count, rows_name_, row));
    }
    if (numbers_.size() < columns) {
      refuse(fmt::format("a row needs {} numbers ({}), and this has {}; complete the line", columns, layout,
                         numbers_.size()));
    }
    // A lost or split number would shift an attribute into a coordinate's place.
    if (row > 0 && numbers_.size() != width) {
      refuse(fmt::format("this row has {} numbers, but line {} has {}; give every row the same columns",
                         numbers_.size(), previous_line, width));
    }
    width = numbers_.size();
    visit(numbers_);
  }
  if (advance()) {
    refuse(fmt::format("the header says {} {}, but more follow; correct the count on line {}", count,
                       rows_name_, header_line));
  }
}

bool RowFile::advance() {
  numbers_.resize(next_line().size());
  for (double& value : numbers_) value = number(Scalar::float64);
  return !numbers_.empty();
}

}  // namespace pliant
