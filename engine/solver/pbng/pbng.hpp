#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/mesh/bounds.hpp"
#include "engine/solver/descent/descent.hpp"
#include "engine/solver/pbng/borrowed_inertia.hpp"
#include "engine/solver/pbng/iterate_kernels.hpp"
#include "engine/solver/pbng/relaxer.hpp"
#include "engine/solver/pbng/strain_gauge.hpp"
#include "engine/solver/pbng/sweeper.hpp"
#include "engine/solver/pbng/weak_motion.hpp"
#include "engine/solver/support.hpp"
#include "engine/start/unnested_positions.hpp"

namespace pliant {

/// Position-based nonlinear Gauss-Seidel (Chen, Han, Chen, Zhang, McAdams and Teran 2024).
///
/// Sweeps alone stall on a body's smooth motions. So, unless `coarse` is off, a sweep and the coarse
/// correction together precondition conjugate gradients. A step is a few rounds, each of which iterates
/// against fixed weak constraints without the host, and then finds them again.
template <Executor Exec>
class Pbng final : public Descent<Exec> {
  using Base = Descent<Exec>;
  using Base::settings, Base::exec, Base::layout, Base::model, Base::vertices;

 public:
  Pbng(Exec& executor, const Model& scene, Layout&& laid_out)
      : Base(executor, scene, std::move(laid_out), Preconditioner::clusters),
        gauge_(exec, layout, this->solids),
        motion_(exec, model, layout, this->contact_scope(), vertices, this->handles),
        sweeper_(exec, model, layout, vertices.holders()),
        relaxer_(exec, layout, sweeper_, gauge_),
        borrowed_(exec.memory(), layout.body_count()),
        tethers_(exec.memory(), layout.body_count()),
        shifts_(exec.memory(), layout.body_count()),
        scene_size_(bounds_of(layout.rest).diagonal()) {}

  void start(const Settings& first) override {
    const auto unnested = first.contact.enabled ? unnested_positions(model) : std::nullopt;
    if (unnested) this->set_state({*unnested, this->velocities()});
    if (!first.quasistatic) part_overlaps(first);
    this->heed_first_contacts(first, motion_.contacts().count());
    this->expect_gravity(first, motion_.findings());
  }

  void resume(const Settings& first, const State& state) override {
    this->set_state(state);
    gauge_.forget();
    motion_.forget();
    this->expect_gravity(first, motion_.findings());
  }

  /// A pose that is far from the last is reached through rough equilibria on the way. A jump would lose count
  /// of a handle's turns, and could end in another minimum.
  const StepReport& step(const Settings& wanted, double time_step, double end_time) override {
    Settings own = wanted;
    own.capped_steps = false;
    if (!own.quasistatic) return solve(own, time_step, this->handles.aim(end_time), false);

    const int stages = this->handles.steps_needed(end_time, wanted.iterations / least_stage);
    Settings rough = own;
    rough.iterations = wanted.iterations / (2 * stages);
    rough.tolerance = rough_tolerance;
    for (int left = stages; left > 1; --left)
      own.iterations -= solve(rough, time_step, this->handles.aim(end_time, 1.0 / left), true).iterations;
    StepReport& report = solve(own, time_step, this->handles.aim(end_time, 1), false);
    report.iterations += wanted.iterations - own.iterations;
    return report;
  }

  void archive(Archive& archive) override {
    Base::archive(archive);
    gauge_.archive(archive);
    motion_.archive(archive);
  }

  [[nodiscard]] TypicalContact typical_contact(const Settings& wanted) const override {
    return motion_.typical(wanted);
  }

  [[nodiscard]] std::vector<glm::dvec3> contact_points() const override {
    return this->points_of(motion_.contacts());
  }

  [[nodiscard]] std::vector<int> sweep_colours() const override {
    std::vector<int> colours;
    for (const int place : layout.place) colours.push_back(sweeper_.colour(place));
    return colours;
  }

 private:
  /// Iterations before the constraints and the coarse matrix are first renewed.
  static constexpr int first_run = 12;
  /// In a round. Each lands at least one body.
  static constexpr int most_drops = 4;

  /// Iterations of the budget for each equilibrium on the way to a pose, and how well those are found.
  static constexpr int least_stage = 8;
  static constexpr double rough_tolerance = 0.1;
  /// A residual below which contacts hardly change.
  static constexpr float nearly_settled = 0.01F;
  /// See Run. The coarse space's rotations are those of the shape that it was made for.
  static constexpr float most_travel = 0.1F;

  struct Progress {
    bool rough;  ///< Whether this is only an equilibrium on the way to a pose.
    bool dropped_in_vain = false;
    int iterations = 0;
    bool swept_alone = false;  ///< In the last round.
    bool stuck = false;        ///< Whether that moved nothing.
    bool overlapped = false;   ///< Deeply, at any time. Points can then slip in unseen as the bodies part.
    int searched_at = -1;      ///< Iterations when contacts were last looked for.
    float travel = 0;          ///< See Run: since the coarse matrix was made.
    float residual = huge;
  };

  /// Sweeps alone reveal nothing of how slowly they converge. Their residual assumes the worst that conjugate
  /// gradients meet, which grows with the width of a cluster.
  [[nodiscard]] float sweeps_slowness() const {
    int largest = 1;
    for (const Range& cluster : layout.cluster_vertices)
      largest = std::max(largest, cluster.end - cluster.begin);
    return 3 * std::cbrt(static_cast<float>(largest));
  }

  [[nodiscard]] ContactView contact_view() const override { return motion_.contacts().view(); }

  [[nodiscard]] Span<float> borrowed_inertia() const override {
    return settings().quasistatic ? borrowed_.span() : Span<float>{};
  }

  [[nodiscard]] bool is_spent(const Progress& progress) const {
    return progress.iterations >= settings().iterations;
  }

  [[nodiscard]] PerBody<int> unsupported() const {
    if (!settings().quasistatic) return {};
    return unsupported_bodies(model, settings().gravity, motion_.findings().links, this->pulled_bodies());
  }

  /// Pushing apart within a step would throw the bodies away from each other. So it is done beforehand, in
  /// steps so long that mass only decides which body gives way.
  void part_overlaps(const Settings& first) {
    constexpr int most_steps = 8;
    Settings slow{.solver = first.solver,
                  .time_step = 0,
                  .gravity = {0, 0, 0},
                  .iterations = 300,
                  .contact = {.dhat = first.contact.dhat, .kappa = {}, .friction = 0}};
    for (int body = 0; body < layout.body_count(); ++body) {
      const MaterialDescription& material = model.description.bodies[body].material;
      const double sound_crossing =
          layout.bodies[body].scale.diagonal * std::sqrt(material.density / material.young);
      if (layout.is_soft(body)) slow.time_step = std::max(slow.time_step, 4 * sound_crossing);
    }
    motion_.advance(first, static_cast<float>(first.time_step), gauge_.tangled(), true);
    if (!motion_.any_overlap(touch_slack)) return;
    const std::vector<glm::dvec3> velocities = this->velocities();
    for (int steps = 0; steps < most_steps && (steps == 0 || motion_.contacts().count() > 0); ++steps) {
      this->set_state({this->positions(), std::vector(velocities.size(), glm::dvec3(0))});
      step(slow, slow.time_step, 0);
    }
    resume(first, {this->positions(), velocities});
  }

  StepReport& solve(const Settings& own, double time_step, std::span<const HandleMotion> aims, bool rough) {
    Base::begin_step(own, time_step, aims, true, own.coarse ? 1 : sweeps_slowness());
    this->handles.accept_move();
    relaxer_.restart_extrapolation();

    Progress progress{.rough = rough};
    // An equilibrium that touches nothing, and needs nothing to rest on, can afford to look for contacts
    // later.
    look(progress, !own.quasistatic || motion_.contacts().count() > 0 || own.iterations < 2 * first_run ||
                       !unsupported().empty());
    do {
      play_round(progress);
    } while (!is_done(progress));

    motion_.end_step(rough);
    StepReport& report = Base::end_step(motion_.contacts(), progress.iterations, progress.residual, [&] {
      motion_.advance(own, static_cast<float>(time_step), gauge_.tangled(), true);
      motion_.end_step(false);
    });
    std::ranges::copy(unsupported(), std::back_inserter(report.unsupported));
    report.converged = report.converged && report.unsupported.empty() && !gauge_.any_replaced();
    return report;
  }

  [[nodiscard]] bool is_done(const Progress& progress) const {
    return is_spent(progress) || is_accurate(progress.residual, settings().tolerance);
  }

  void play_round(Progress& progress) {
    for (int drops = 0; drops < most_drops && !progress.dropped_in_vain && drop_unsupported(); ++drops) {
      progress.dropped_in_vain = !look(progress, true);
    }
    const Run run = iterate(progress);
    progress.iterations += std::max(run.done, 1);
    progress.residual = run.residual;
    motion_.remember_loads();

    look(progress, is_done(progress) || motion_.contacts().count() > 0 ||
                       progress.iterations >= 2 * std::max(progress.searched_at, first_run));
    // Only a search makes the iterate the step's move.
    if (is_done(progress) && progress.searched_at != progress.iterations) look(progress, true);
  }

  /// Takes each body that nothing holds up right through the scene, from where a search draws it back to what
  /// it hits.
  bool drop_unsupported() {
    const PerBody<int> falling = unsupported();
    if (falling.empty()) return false;
    PerBody<Float4> shifts(layout.body_count(), Float4{0, 0, 0, 0});
    for (const int body : falling) shifts[body] = to_float4(scene_size_ * glm::normalize(settings().gravity));
    shifts_.upload(shifts);
    exec.for_each("vertices/drop", layout.soft_vertices(), Shift{vertices.view(), shifts_.span()});
    return true;
  }

  Run iterate(Progress& progress) {
    // A tangle is far from any parabola, and only sweeps make headway there. They also need no direction of
    // descent.
    const bool sweeps_alone =
        !settings().coarse || progress.stuck || (gauge_.any_tangled() && !progress.swept_alone);
    progress.swept_alone = sweeps_alone;
    if (std::exchange(recorded_sweeps_, sweeps_alone) != sweeps_alone) {
      Base::forget_loop();
      relaxer_.restart_extrapolation();
    }
    const int usual = settings().coarse ? first_run : std::max(2 * first_run, progress.iterations / 4);
    const int most = std::min(usual, settings().iterations - progress.iterations);
    const int least = progress.iterations > 0 ? 1 : settings().quasistatic ? 0 : Base::fewest_iterations;
    const Run run =
        sweeps_alone ? sweep(least, most) : Base::iterate(least, most, most_travel - progress.travel);
    progress.stuck = !sweeps_alone && run.done == most && run.travel == 0;
    progress.travel += sweeps_alone ? most_travel : run.travel;
    return run;
  }

  /// Renews all that depends on the iterate, and the residual with it. Returns whether it had to be drawn
  /// back.
  bool look(Progress& progress, bool search) {
    const bool first = progress.iterations == 0;
    const DescentView v = Base::view();
    const bool settled =
        !first && (progress.residual < nearly_settled ||
                   (!progress.rough && is_accurate(progress.residual, settings().tolerance)));
    gauge_.measure(v, {.settled = settled, .rough = progress.rough});
    progress.overlapped = progress.overlapped || motion_.any_overlap(touch_margin);
    const bool thorough = progress.searched_at < 0 || progress.overlapped;
    const bool drawn_back =
        search && motion_.advance(settings(), v.elastic.time_step, gauge_.tangled(), thorough);
    if (drawn_back) {
      gauge_.measure(v, {.rough = progress.rough});
      relaxer_.restart_extrapolation();
    }
    if (search) progress.searched_at = progress.iterations;
    if ((search || first) && sweeper_.recolour(contact_view().contacts, motion_.contacts().count()))
      Base::forget_loop();
    if (settings().quasistatic) lend_inertia(v.elastic.time_step);

    const bool contacts_change = motion_.contacts().count() > 0 && progress.residual > nearly_settled;
    const bool refresh =
        first || drawn_back || (!is_spent(progress) && (progress.travel >= most_travel || contacts_change));
    if (refresh) progress.travel = 0;
    Base::assess(motion_.findings(),
                 settings().quasistatic ? gauge_.strains() : std::span<const TileStrain>(), {}, refresh,
                 !first && !drawn_back && !progress.swept_alone);
    progress.residual = Base::residual();
    return drawn_back;
  }

  void lend_inertia(double time_step) {
    BorrowedInertia lent =
        borrow_inertia(model, layout, motion_.findings().links, settings().gravity, time_step);
    for (const int body : this->pulled_bodies()) lent.tether[body] = -1;
    borrowed_.upload(lent.coarse);
    tethers_.upload(lent.tether);
    exec.for_each("vertices/tether", layout.soft_vertices(),
                  Tether{vertices.view(), this->goals.span(), tethers_.span()});
  }

  void precondition(const DescentView& v) override { relaxer_.precondition(v); }

  Run sweep(int least, int most) {
    const DescentView v = Base::view();
    relaxer_.begin(v);
    return Base::repeat(v, {0, least, most, 0, 0, huge},
                        [&] { relaxer_.iterate(v, settings().acceleration); });
  }

  StrainGauge<Exec> gauge_;
  WeakMotion<Exec> motion_;
  Sweeper<Exec> sweeper_;
  Relaxer<Exec> relaxer_;
  Buffer<float> borrowed_, tethers_;  ///< See BorrowedInertia.
  Buffer<Float4> shifts_;
  double scene_size_;
  bool recorded_sweeps_ = false;  ///< Which of the two iterations the loop holds.
};

}  // namespace pliant
