#pragma once

#include <span>
#include <vector>

#include "engine/compute/span.hpp"
#include "engine/mesh/adjacency.hpp"
#include "engine/solver/layout.hpp"

namespace pliant {

/// Colours the solids' vertices so that two that share a tet, a spring or a contact never share a colour. The
/// vertices of one colour can then be swept at once.
class Colouring {
 public:
  /// `stars` are the tets by vertex. `swept` is false for vertices that handles hold on every axis.
  Colouring(const Layout& layout, const Lists& stars, std::vector<bool> swept);

  /// Of the colouring without contacts.
  [[nodiscard]] int lasting_count() const { return lasting_count_; }
  [[nodiscard]] int colour(int vertex) const { return colours_[vertex]; }
  [[nodiscard]] bool is_swept(int vertex) const { return vertex < std::ssize(swept_) && swept_[vertex]; }

  /// Starts again from that colouring, and visits only the vertices of these contacts. One that has to change
  /// takes a colour after the lasting ones, whose tables thus stay as they are. Returns such vertices by
  /// colour, counted from lasting_count().
  const Lists& recolour(std::span<const Int4> contacts);

 private:
  void colour_all();

  Lists neighbours_;
  std::vector<bool> swept_;
  std::vector<int> colours_;
  int lasting_count_ = 0;
  std::vector<std::pair<int, int>> changed_;  ///< Vertices, and their lasting colours.
  Lists added_;
  std::vector<std::pair<int, int>> partners_;  ///< Room for recolour(), as is the next.
  std::vector<int> others_;
};

}  // namespace pliant
