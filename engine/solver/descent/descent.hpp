#pragma once

#include <glm/geometric.hpp>
#include <limits>
#include <tuple>
#include <utility>

#include "engine/solver/coarse/coarse_space.hpp"
#include "engine/solver/descent/gradient_kernels.hpp"
#include "engine/solver/descent/island_table.hpp"
#include "engine/solver/descent/step_kernels.hpp"
#include "engine/solver/dynamics.hpp"

namespace pliant {

/// The parts of the preconditioner that a solver leaves to Descent.
enum class Preconditioner { jacobi_and_clusters, clusters, none };

/// Nonlinear conjugate gradients with a coarse space, island by island. A solver brings its contacts, and may
/// bring a better fine part for the preconditioner than Jacobi's.
template <Executor Exec>
class Descent : public Dynamics<Exec> {
  using Base = Dynamics<Exec>;

 public:
  Descent(Exec& executor, const Model& scene, Layout&& laid_out, Preconditioner given)
      : Base(executor, scene, std::move(laid_out)),
        coarse_(exec, layout,
                given == Preconditioner::none ? CoarsePlan()
                                              : plan_coarse_space(model, layout, vertices.holders())),
        diagonal_(exec.memory(), given == Preconditioner::jacobi_and_clusters ? layout.soft_vertices() : 0),
        gradient_(exec.memory(), layout.soft_vertices()),
        gradient_before_(Buffer<Float4>::zeroed(exec.memory(), layout.soft_vertices())),
        preconditioned_(exec.memory(), layout.soft_vertices()),
        direction_(Buffer<Float4>::zeroed(exec.memory(), layout.vertex_count())),
        island_of_(exec.memory(), clusters.size()),
        island_members_(exec.memory(), clusters.size()),
        island_ranges_(exec.memory(), layout.body_count()),
        all_islands_(exec.memory(), std::vector{Range{0, layout.body_count()}}),
        islands_(exec.memory(), layout.body_count()),
        slowness_(exec.memory(), std::vector<float>(layout.body_count(), 2)),
        least_slowness_(exec.memory(), 1),
        cluster_sums_(Buffer<ClusterSums>::zeroed(exec.memory(), clusters.size())),
        tile_sums_(exec.memory(), Base::solids.view().tiles.size),
        sheet_sums_(exec.memory(), Base::sheets.view().tiles.size),
        run_(exec.memory(), 1),
        go_(exec.memory(), 1) {}

  void archive(Archive& archive) override {
    Base::archive(archive);
    archive.keep(slowness_);
  }

 protected:
  using Base::clusters, Base::exec, Base::layout, Base::model, Base::vertices;

  /// In a step with inertia. Errors within the tolerance would otherwise add up to a slow wander of bodies at
  /// rest.
  static constexpr int fewest_iterations = 4;

  [[nodiscard]] virtual ContactView contact_view() const = 0;
  /// See AssembleVertices.
  [[nodiscard]] virtual Span<float> borrowed_inertia() const { return {}; }
  /// May overwrite `v.preconditioned`, which is Jacobi's step. It can only launch kernels.
  virtual void precondition(const DescentView& /*v*/) {}

  /// Brings the solver's part of the preconditioner up to date, once the contacts have responded.
  virtual void refresh(const DescentView& /*v*/) {}
  /// May change the contacts' laws before they respond. It can only launch kernels.
  virtual void reweigh_contacts(const DescentView& /*v*/, bool /*moved*/) {}

  /// Without `coarse`, the space serves neither the steps nor the residual.
  void begin_step(const Settings& settings, double time_step, std::span<const HandleMotion> aims, bool coarse,
                  float least_slowness = 1) {
    settings_ = settings;
    time_step_ = time_step;
    has_coarse_ =
        coarse && (settings.quasistatic || !coarse_.view().exists() || needs_coarse_space(layout, time_step));
    set_least_slowness(least_slowness);
    Base::begin_step(settings, time_step, aims);
    if (!has_coarse_) coarse_.clear();
  }

  /// See conserve_energy() for `make_safe`.
  template <class Contacts, class MakeSafe>
  StepReport& end_step(const Contacts& contacts, int iterations, float residual, const MakeSafe& make_safe) {
    StepReport& report = Base::end_step(settings_, time_step_, gradient_.span(), contacts);
    report.iterations = iterations;
    report.residual = residual;
    report.converged = residual <= static_cast<float>(settings_.tolerance);
    Base::conserve_energy(settings_, time_step_, contacts, make_safe);
    return report;
  }

  /// For a preconditioner that is known to understate the error.
  void set_least_slowness(float least) { least_slowness_.upload({&least, 1}); }

  [[nodiscard]] const Settings& settings() const { return settings_; }

  [[nodiscard]] DescentView view() const {
    return {vertices.view(),
            Base::elastic_term(settings_, time_step_),
            {Base::sheets.view(), vertices.view().move, static_cast<float>(time_step_)},
            contact_view(),
            Base::springs.view(time_step_),
            coarse_.view(),
            Base::goals.span(),
            to_float4(settings_.quasistatic ? fall() : glm::dvec3(0)),
            diagonal_.span(),
            gradient_.span(),
            gradient_before_.span(),
            preconditioned_.span(),
            direction_.span(),
            island_of_.span(),
            island_members_.span(),
            islands_.span(),
            slowness_.span(),
            cluster_sums_.span(),
            tile_sums_.span(),
            sheet_sums_.span(),
            run_.span(),
            go_.span(),
            settings_.beta,
            static_cast<float>(settings_.tolerance),
            static_cast<float>(settings_.contact.friction),
            least_slowness_.span(),
            settings_.quasistatic,
            has_coarse_,
            settings_.capped_steps};
  }

  /// Takes up new contacts: finds their islands, and the gradient at the iterate. See IslandTable::Limits.
  void assess(const Findings& findings, std::span<const TileStrain> energies, std::span<const float> reaches,
              bool refresh_preconditioner, bool keep_direction) {
    table_.update(layout, Base::handles, findings,
                  {glm::length(fall()), energies, reaches, Base::pulled_bodies()}, keep_direction);
    island_of_.upload(table_.island_of);
    island_members_.upload(table_.members);
    island_ranges_.upload(table_.ranges);
    islands_.upload(table_.islands);

    const DescentView v = view();
    respond(v, false);
    if (refresh_preconditioner && diagonal_.size() > 0) {
      exec.for_ranges("elastic/diagonal", v.elastic.solids.tile_tets, AddElasticDiagonal{v.elastic});
      exec.for_each("vertices/diagonal", layout.soft_vertices(), GatherDiagonal{v});
    }
    if (refresh_preconditioner) refresh(v);
    if (refresh_preconditioner && has_coarse_ && v.coarse.exists())
      coarse_.refresh(v.vertices, v.goals, v.contacts, v.springs, v.elastic, borrowed_inertia());
    find_gradient(v);
  }

  /// Iterates until every island is accurate, within these bounds.
  Run iterate(int least, int most, float most_travel = std::numeric_limits<float>::infinity()) {
    const DescentView v = view();
    return repeat(v, {0, least, most, 0, 0, most_travel}, [&] {
      take_step(v);
      respond(v, true);
      find_gradient(v);
      exec.for_ranges("islands/decide", all_islands_.span(), Decide{v, 1});
    });
  }

  /// A few iterations after assess(), one by one, which leave the recorded loop alone.
  void iterate_unrecorded(int iterations) {
    const DescentView v = view();
    for (int iteration = 0; iteration < iterations; ++iteration) {
      if (iteration > 0) find_gradient(v);
      take_step(v);
    }
  }

  /// The worst island's, after assess().
  float residual() { return iterate(1, 0).residual; }

  /// Runs a body that counts itself in `v.run` and sets `v.go`. After another body, call forget_loop() first.
  template <class Body>
  Run repeat(const DescentView& v, const Run& start, const Body& body) {
    Settings used = settings_;
    used.iterations = 0;  // No kernel holds these.
    used.residual_forwarding = 0;
    used.air = {};
    const Recorded held{v.contacts.contacts.data,
                        v.contacts.responses.data,
                        v.contacts.corners.data,
                        v.contacts.contacts.size + v.contacts.responses.size + v.contacts.corners.size,
                        used,
                        time_step_};
    if (std::exchange(recorded_, held) != held) forget_loop();

    run_.upload({&start, 1});
    exec.for_ranges("islands/decide", all_islands_.span(), Decide{v, 0});
    if (start.most > 0) exec.repeat(loop_, go_.span(), body);
    islands_.request(table_.islands);  // For assess() to keep the direction.
    return run_.read();
  }

  void forget_loop() { loop_ = {}; }

 private:
  [[nodiscard]] glm::dvec3 fall() const { return time_step_ * time_step_ * settings_.gravity; }

  void respond(const DescentView& v, bool moved) {
    reweigh_contacts(v, moved);
    exec.for_ranges("contact/respond", v.contacts.by_cluster, Respond{{v}, moved});
  }

  void find_gradient(const DescentView& v) {
    exec.for_ranges("cloth/gradient", v.cloth.sheets.tile_facets, AddClothGradient{{v}});
    exec.for_ranges("elastic/gradient", v.elastic.solids.tile_tets, AddElasticGradient{{v}});
    exec.for_ranges("vertices/gradient", clusters.span(), GatherGradient{{v}});
    precondition(v);
    const Pass correction{clusters.span(), AddCoarseCorrection{{v}}};
    if (v.has_coarse && v.coarse.exists()) {
      exec.chain("coarse/solve", coarse_.solution(), correction);
    } else {
      exec.chain("vertices/precondition", correction);
    }
    exec.for_ranges("islands/assess", island_ranges_.span(), Assess{{v}});
  }

  void take_step(const DescentView& v) {
    exec.for_ranges("vertices/direction", clusters.span(), SetDirection{{v}});
    exec.for_ranges("elastic/curvature", v.elastic.solids.tile_tets, SumElasticCurvature{{v}});
    exec.for_ranges("cloth/growth", v.cloth.sheets.tile_facets, SumClothGrowth{{v}});
    exec.for_ranges("elastic/springs", v.springs.by_cluster, SumSpringCurvature{{v}});
    exec.for_ranges("islands/trial", island_ranges_.span(), ChooseTrial{{v}});
    exec.for_ranges("contact/sample", v.contacts.by_cluster, SampleContacts{{v}});
    exec.for_ranges("islands/alpha", island_ranges_.span(), ChooseAlpha{{v}});
    exec.for_ranges("vertices/step", clusters.span(), TakeStep{{v}});
  }

  /// All that a DescentView can change with. Buffers only grow, so the sum of their sizes shows any growth.
  using Recorded = std::tuple<Contact*, Response*, int*, long, Settings, double>;

  CoarseSpace<Exec> coarse_;
  Settings settings_;
  double time_step_ = 0;
  bool has_coarse_ = false;

  IslandTable table_;
  Buffer<Float4> diagonal_, gradient_, gradient_before_, preconditioned_, direction_;
  Buffer<int> island_of_, island_members_;
  Buffer<Range> island_ranges_, all_islands_;
  Buffer<Island> islands_;
  Buffer<float> slowness_, least_slowness_;
  Buffer<ClusterSums> cluster_sums_;
  Buffer<TileSums> tile_sums_, sheet_sums_;
  Buffer<Run> run_;
  Buffer<int> go_;
  typename Exec::Loop loop_;
  Recorded recorded_{};
};

}  // namespace pliant
