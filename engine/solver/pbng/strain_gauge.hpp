#pragma once

#include <algorithm>
#include <vector>

#include "engine/solver/descent/view.hpp"
#include "engine/solver/pbng/stars.hpp"
#include "engine/solver/per_body.hpp"
#include "engine/solver/solid_kernels.hpp"
#include "engine/solver/springs.hpp"

namespace pliant {

/// How strained each body and its bindings are at the iterate, and whether it is tangled: from when a
/// twentieth of its tets are crushed until none is. A tangle has no surface worth keeping apart from itself.
///
/// The logarithmic Neo-Hookean energy is so steep at crushed tets that it would lock a tangle's folds in, so
/// the stable one stands in for it meanwhile, from the first crushed tet on. It does so too on the way to a
/// far pose, where a layer of tets that is stretched for a moment would swell and stay so.
template <Executor Exec>
class StrainGauge {
 public:
  StrainGauge(Exec& exec, const Layout& layout, Solids& solids)
      : exec_(exec),
        layout_(layout),
        solids_(solids),
        tiles_(solids.tiles()),
        tile_strains_(exec.memory(), std::ssize(tiles_)),
        spring_energies_(exec.memory(), layout.springs.empty() ? 0 : std::ssize(layout.clusters)),
        host_strains_(tile_strains_.size()),
        host_energies_(spring_energies_.size()),
        tangled_(layout.body_count()),
        recovering_(tangled_),
        replaced_(tangled_),
        replaced_buffer_(exec.memory(), replaced_),
        steep_(layout.body_count()) {
    for (const Tile& tile : tiles_) steep_[body_of(tile)] = tile.model != untangling_model(tile.model);
  }

  struct Stage {
    bool settled =
        false;  ///< Whether the iterate is at a minimum, where the last crushed tets will never recover.
    bool rough = false;  ///< Whether it is only on the way to a pose.
  };

  void measure(const DescentView& v, Stage stage) {
    exec_.for_ranges("elastic/strain", v.elastic.solids.tile_tets,
                     MeasureStrain{v.elastic, tile_strains_.span()});
    exec_.for_ranges("elastic/springs", v.springs.by_cluster,
                     SumSpringEnergy{v.springs, v.elastic.moves, spring_energies_.span()});
    spring_energies_.request(host_energies_);
    tile_strains_.download(host_strains_);
    strains_.assign(layout_.body_count(), {0, 0, 0});
    PerBody<int> tets(strains_.size());
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
      const TileStrain& part = host_strains_[tile];
      TileStrain& sum = strains_[body_of(tiles_[tile])];
      sum = {sum.energy + part.energy, sum.rigidity + part.rigidity, sum.crushed + part.crushed};
    }
    for (const Layout::ClusterPart& cluster : layout_.clusters)
      tets[cluster.body] += cluster.tets.end - cluster.tets.begin;
    for (std::size_t body = 0; body < tets.size(); ++body) {
      const int tolerated = (tangled_[body] != 0 || steep_[body]) && !stage.settled ? 0 : tets[body] / 20;
      tangled_[body] = strains_[body].crushed > static_cast<float>(tolerated) ? 1 : 0;
      recovering_[body] =
          tangled_[body] != 0 || (recovering_[body] != 0 && v.quasistatic && !stage.settled) ? 1 : 0;
    }
    PerBody<int> replaced(tangled_.size());
    for (std::size_t body = 0; body < replaced.size(); ++body)
      replaced[body] = steep_[body] && (stage.rough || recovering_[body] != 0) ? 1 : 0;
    if (!std::ranges::equal(replaced, replaced_)) replace_energies(replaced);
    for (std::size_t cluster = 0; cluster < host_energies_.size(); ++cluster)
      strains_[layout_.clusters[cluster].body].energy += host_energies_[cluster];
  }

  void forget() {
    std::ranges::fill(tangled_, 0);
    recovering_ = tangled_;
  }

  void archive(Archive& archive) {
    archive.keep(tangled_);
    archive.keep(recovering_);
  }

  [[nodiscard]] std::span<const TileStrain> strains() const { return strains_; }
  /// 1 or 0 for each body.
  [[nodiscard]] const std::vector<int>& tangled() const { return tangled_; }
  /// The same, for whether it has a stand-in for its energy.
  [[nodiscard]] Span<int> replaced() const { return replaced_buffer_.span(); }
  [[nodiscard]] bool any_tangled() const { return std::ranges::any_of(tangled_, std::identity()); }
  [[nodiscard]] bool any_replaced() const { return std::ranges::any_of(replaced_, std::identity()); }

 private:
  [[nodiscard]] int body_of(const Tile& tile) const { return layout_.clusters[tile.cluster].body; }

  void replace_energies(std::span<const int> replaced) {
    std::ranges::copy(replaced, replaced_.begin());
    replaced_buffer_.upload(replaced_);
    std::vector<Tile> tiles = tiles_;
    for (Tile& tile : tiles) {
      if (replaced_[body_of(tile)] != 0) tile.model = untangling_model(tile.model);
    }
    solids_.set_tiles(tiles);
  }

  Exec& exec_;
  const Layout& layout_;
  Solids& solids_;
  std::vector<Tile> tiles_;
  Buffer<TileStrain> tile_strains_;
  Buffer<float> spring_energies_;
  std::vector<TileStrain> host_strains_;
  std::vector<float> host_energies_;
  std::vector<TileStrain> strains_;
  std::vector<int> tangled_;
  /// From a tangle, until it settles. A body can be wound twice round itself with no tet inverted, and a
  /// steep energy would lock it so.
  std::vector<int> recovering_;
  std::vector<int> replaced_;
  Buffer<int> replaced_buffer_;
  std::vector<bool> steep_;
};

}  // namespace pliant
