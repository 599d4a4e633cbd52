#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "engine/solver/descent/safe_descent.hpp"
#include "engine/solver/pd_cloth/cloth_loads.hpp"
#include "engine/solver/pd_cloth/non_distance_barrier.hpp"
#include "engine/solver/pd_cloth/smoother.hpp"
#include "engine/solver/pd_cloth/stiffness_matrix.hpp"
#include "engine/solver/pd_cloth/subspace.hpp"

namespace pliant {

/// Cloth and ARAP solids with subspace reuse (Lan et al. 2024).
///
/// The local step of projective dynamics is the objective's gradient, and its global step a preconditioner.
/// With `local_global`, that is the paper's: the subspace, then Chebyshev's A-Jacobi, under the non-distance
/// barrier. Otherwise the subspace, a stack of levels and a block for each vertex precondition conjugate
/// gradients.
template <Executor Exec>
class PdCloth final : public SafeDescent<Exec> {
  using Base = SafeDescent<Exec>;
  using Base::clusters, Base::exec, Base::layout, Base::model, Base::settings;

 public:
  PdCloth(Exec& executor, const Model& scene, Layout&& laid_out)
      : Base(executor, scene, std::move(laid_out), Preconditioner::none),
        loads_(exec, model, layout, Base::sheets),
        stiffnesses_(exec.memory(), vertex_stiffnesses(model, layout)),
        blocks_(exec.memory(), layout.soft_vertices()),
        weights_(exec.memory(), layout.soft_vertices()),
        no_contacts_(Buffer<Range>::zeroed(exec.memory(), layout.soft_vertices())) {}

  const StepReport& step(const Settings& wanted, double time_step, double end_time) override {
    Base::predict(prepare(wanted), time_step, end_time, wanted.coarse && reused_ && !wanted.local_global);
    normal_share_ = 1;
    loads_.apply(Base::view(), wanted, Base::motion().tuning().full_reaches(), end_time);
    if (wanted.warm_start && modes_ != nullptr) warm_start();
    const typename Base::Progress progress = Base::minimise();
    loads_.forward_residual(Base::view(), clusters.span());
    return Base::finish(progress);
  }

  void use_modes(const Modes* modes) override {
    Base::forget_loop();
    modes_ = nullptr;  // In case memory runs out.
    reused_.reset();
    whole_.reset();
    levels_.reset();
    if (modes == nullptr) return;
    levels_ = std::make_unique<LevelStack<Exec>>(exec, modes->levels, layout.masses);
    reused_.emplace(exec, model, layout, *modes, reused_modes, true);
    modes_ = modes;
  }

  void archive(Archive& archive) override {
    Base::archive(archive);
    loads_.archive(archive);
  }

 private:
  static constexpr int reused_modes = 30;
  static constexpr int warm_iterations = 3;
  static constexpr float least_normal_share = 0.01F;  ///< Normals go stale as the cloth turns.

  void begin(const Settings& first, std::span<const float> settled_reaches) override {
    loads_.forget();
    Base::begin(first, settled_reaches);
  }

  /// Makes what these settings need for the first time, and returns them as Descent should see them.
  Settings prepare(Settings wanted) {
    if (wanted.warm_start && modes_ != nullptr && !whole_)
      whole_.emplace(exec, model, layout, *modes_, Modes::count, false);
    if (wanted.local_global && !smoother_) smoother_.emplace(exec, stiffness_matrix(model, layout));
    if (wanted.local_global) wanted.beta = BetaFormula::none;
    return wanted;
  }

  /// Improves the prediction in all the modes, as if there were no contacts.
  void warm_start() {
    warming_ = true;
    Descent<Exec>::assess({true, {}, layout.bound}, {}, {}, false, false);
    Base::iterate_unrecorded(warm_iterations);
    warming_ = false;
  }

  [[nodiscard]] ContactView contact_view() const override {
    if (!warming_) return Base::contact_view();
    return {{}, {}, {no_contacts_.span().data, clusters.size()}, no_contacts_.span(), {}};
  }

  [[nodiscard]] bool refreshes_without_contacts() const override { return !settings().local_global; }
  [[nodiscard]] bool is_loaded(const Settings& wanted) const override { return loads_.can_do_work(wanted); }
  [[nodiscard]] bool reuses() const { return settings().coarse && reused_; }

  void reweigh_contacts(const DescentView& v, bool moved) override {
    if (settings().local_global)
      exec.for_ranges("contact/partial CCD", v.contacts.by_cluster,
                      AgeContacts{{v}, stiffnesses_.span(), moved});
  }

  void refresh(const DescentView& v) override {
    if (settings().local_global) return;
    exec.for_ranges("cloth/blocks", v.cloth.sheets.tile_facets, AddClothBlocks{v.cloth});
    exec.for_each("vertices/blocks", layout.soft_vertices(),
                  GatherBlocks{v, stiffnesses_.span(), blocks_.span(), normal_share_});
    Base::set_least_slowness(2 * std::sqrt(normal_share_ / least_normal_share));
    normal_share_ = std::max(normal_share_ / 10, least_normal_share);
    if (!reuses()) return;
    weigh_contacts(v);
    levels_->update(weights_.span());
  }

  void weigh_contacts(const DescentView& v) {
    exec.for_each("subspace/weights", layout.soft_vertices(),
                  WeighVertices{v, weights_.span(), settings().local_global});
    if (reuses()) reused_->update(weights_.span(), v.cloth.time_step);
  }

  void precondition(const DescentView& v) override {
    if (warming_) {
      take_subspace_step(v, solve_in(whole_, v));
    } else if (settings().local_global) {
      weigh_contacts(v);
      take_subspace_step(v, reuses() ? solve_in(reused_, v) : SubspaceView{});
      smoother_->smooth(v, weights_.span(), settings().sweeps, settings().fused_sweeps);
    } else {
      const SubspaceView space = reuses() ? solve_in(reused_, v) : SubspaceView{};
      const LevelCorrection levels =
          reuses() ? levels_->solve(v.gradient, v.cloth.time_step) : LevelCorrection{};
      exec.for_ranges("vertices/blocks", clusters.span(),
                      ApplyBlocks{{v}, stiffnesses_.span(), blocks_.span(), space, levels});
    }
  }

  static SubspaceView solve_in(std::optional<Subspace<Exec>>& space, const DescentView& v) {
    space->solve(v.gradient, v.cloth.time_step);
    return space->view();
  }

  void take_subspace_step(const DescentView& v, const SubspaceView& space) {
    exec.for_ranges("subspace/step", clusters.span(),
                    ApplySubspace{stiffnesses_.span(), space, v.preconditioned});
  }

  ClothLoads<Exec> loads_;
  Buffer<VertexStiffness> stiffnesses_;
  Buffer<VertexBlock> blocks_;
  Buffer<Float4> weights_;
  Buffer<Range> no_contacts_;
  const Modes* modes_ = nullptr;
  std::optional<Subspace<Exec>> reused_, whole_;
  std::unique_ptr<LevelStack<Exec>> levels_;
  std::optional<Smoother<Exec>> smoother_;
  float normal_share_ = 1;  ///< See GatherBlocks. It falls as a step goes on.
  bool warming_ = false;
};

}  // namespace pliant
