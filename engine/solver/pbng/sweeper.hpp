#pragma once

#include <algorithm>

#include "engine/solver/pbng/sweep_kernels.hpp"

namespace pliant {

struct ListContactVertices {
  Span<Contact> contacts;
  Span<Int4> vertices;

  PLIANT_FN void operator()(int item) const { vertices[item] = contacts[item].vertices; }
};

struct SetTaken {
  Span<int> seats;
  Span<float> taken;
  float value;

  PLIANT_FN void operator()(int item) const { taken[seats[item]] = value; }
};

/// Nonlinear Gauss-Seidel over the vertices, a colour at a time.
template <Executor Exec>
class Sweeper {
 public:
  /// `holders` are those of VertexView.
  Sweeper(Exec& exec, const Model& model, const Layout& layout, const std::vector<Int4>& holders)
      : Sweeper(exec, model, layout, holders, tets_by_vertex(layout.tets, layout.soft_vertices())) {}

  [[nodiscard]] StarView stars() const { return stars_.view(); }
  /// -1 for a vertex that is not swept.
  [[nodiscard]] int colour(int vertex) const {
    return colouring_.is_swept(vertex) ? colouring_.colour(vertex) : -1;
  }

  /// Returns whether a recorded sweep is now out of date.
  bool recolour(Span<Contact> contacts, int count) {
    if (count == 0 && recoloured_ == 0) return false;
    contact_vertices_.reserve(exec_.memory(), count);
    exec_.for_each("sweep/recolour", count, ListContactVertices{contacts, contact_vertices_.span()});
    host_contacts_.resize(count);
    contact_vertices_.download(host_contacts_);
    const Lists& added = colouring_.recolour(host_contacts_);

    exec_.for_each("sweep/recolour", recoloured_, SetTaken{seats_.span(), stars().taken, 1});
    host_seats_.clear();
    for (const int vertex : added.items) host_seats_.push_back(stars_.seat(vertex));
    recoloured_ = static_cast<int>(added.items.size());
    seats_.upload(host_seats_);
    exec_.for_each("sweep/recolour", recoloured_, SetTaken{seats_.span(), stars().taken, 0});

    const bool grown = added.size() > added_colours();
    if (grown) parts_ = {exec_.memory(), static_cast<long>(parts_per_colour) * added.size()};
    host_parts_.assign(parts_.size(), {0, 0});
    for (int part = 0; part < parts_per_colour * added.size(); ++part) {
      const int colour = part / parts_per_colour;
      const auto cut = [&](int index) {
        return added.starts[colour] + static_cast<int>(added[colour].size() * index / parts_per_colour);
      };
      host_parts_[part] = {cut(part % parts_per_colour), cut(part % parts_per_colour + 1)};
    }
    if (!host_parts_.empty()) parts_.upload(host_parts_);
    return grown;
  }

  void sweep(const Relaxation& relaxation) {
    for (int colour = 0; colour < colouring_.lasting_count(); ++colour) sweep_lasting(relaxation, colour);
    for (int colour = 0; colour < added_colours(); ++colour) sweep_added(relaxation, colour);
  }

 private:
  /// Into which an added colour is cut for threads. Its size changes without the loop being recorded again.
  static constexpr int parts_per_colour = 16;

  Sweeper(Exec& exec, const Model& model, const Layout& layout, const std::vector<Int4>& holders,
          const Lists& tets)
      : exec_(exec),
        colouring_(layout, tets, swept_vertices(layout, holders)),
        stars_(exec.memory(), model, layout, tets, colouring_),
        seats_(exec.memory(), layout.soft_vertices()) {}

  static std::vector<bool> swept_vertices(const Layout& layout, const std::vector<Int4>& holders) {
    std::vector<bool> swept(layout.soft_vertices());
    for (std::size_t i = 0; i < swept.size(); ++i)
      swept[i] = std::min({holders[i][0], holders[i][1], holders[i][2]}) < 0;
    return swept;
  }

  /// The most that there have been.
  [[nodiscard]] int added_colours() const { return static_cast<int>(parts_.size()) / parts_per_colour; }

  void sweep_lasting(const Relaxation& relaxation, int colour) {
    const Range seats = stars_.colours()[colour];
    exec_.for_each("sweep/colours", seats.end - seats.begin, SweepColour{relaxation, seats.begin});
  }

  void sweep_added(const Relaxation& relaxation, int colour) {
    const Span<Range> parts{parts_.span().run(static_cast<long>(parts_per_colour) * colour, parts_per_colour),
                            parts_per_colour};
    exec_.for_ranges("sweep/recoloured", parts, SweepRecoloured{relaxation, seats_.span()});
  }

  Exec& exec_;
  Colouring colouring_;
  Stars stars_;
  Buffer<int> seats_;  ///< Of the recoloured vertices, by colour.
  int recoloured_ = 0;
  Buffer<Range> parts_;
  Buffer<Int4> contact_vertices_;
  std::vector<Int4> host_contacts_;
  std::vector<int> host_seats_;
  std::vector<Range> host_parts_;
};

}  // namespace pliant
