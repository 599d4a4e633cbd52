#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/import/mesh_stream.hpp"

namespace pliant {

/// A file in TetGen's syntax: a header that starts with a count, then that many rows of numbers, each on its
/// own line. Every fault is an InputError that starts with the file and the line.
class RowFile : MeshStream {
 public:
  /// Reads the header. `rows_name` says in the plural what the rows are, and there may be `most_rows`.
  RowFile(std::filesystem::path path, std::string_view rows_name, int most_rows);

  /// The header's number at `place`, where the count is at 0; `otherwise` if the header ends before it.
  [[nodiscard]] double header(std::size_t place, double otherwise) const;

  /// Visits each row. All are equally wide, and start with the `columns` numbers that `layout` describes.
  void for_each_row(std::size_t columns, std::string_view layout,
                    const std::function<void(std::span<const double>)>& visit);

  /// The line is the header's, or that of the row that is being visited.
  using MeshStream::line, MeshStream::refuse, MeshStream::refuse_at;

 private:
  /// Moves to the next line that has numbers. Returns false at the end of the file.
  bool advance();

  std::string rows_name_;
  std::vector<double> numbers_;
  std::vector<double> header_;
};

}  // namespace pliant
