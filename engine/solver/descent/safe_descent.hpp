#pragma once

#include <algorithm>
#include <utility>

#include "engine/solver/descent/descent.hpp"
#include "engine/solver/safe_motion.hpp"

namespace pliant {

/// Descent in which surfaces never cross.
///
/// A step is a few rounds. Each iterates against a list of contacts without the host, and then
/// checks the path to the iterate, which gives the next list. The step ends on a clear path, at an iterate
/// that is accurate for its own contacts or has used the budget.
template <Executor Exec>
class SafeDescent : public Descent<Exec> {
  using Base = Descent<Exec>;

 public:
  SafeDescent(Exec& executor, const Model& scene, Layout&& laid_out, Preconditioner given)
      : Base(executor, scene, std::move(laid_out), given),
        motion_(executor, this->contact_scope(), this->layout, this->vertices, this->handles) {}

  void start(const Settings& first) override { begin(first, {}); }

  void resume(const Settings& first, const State& state) override {
    this->set_state(state);
    begin(first, state.reaches);
  }

  void archive(Archive& archive) override {
    Base::archive(archive);
    motion_.archive(archive);
  }

  [[nodiscard]] TypicalContact typical_contact(const Settings& wanted) const override {
    return motion_.tuning().typical(wanted);
  }

  [[nodiscard]] std::vector<float> reaches() const override { return motion_.tuning().reaches(); }
  [[nodiscard]] std::vector<glm::dvec3> contact_points() const override {
    return this->points_of(motion_.contacts());
  }

 protected:
  using Base::settings;

  virtual void begin(const Settings& first, std::span<const float> settled_reaches) {
    motion_.start(this->model, first, settled_reaches);
    this->heed_first_contacts(first, motion_.contacts().count());
    this->expect_gravity(first, motion_.findings());
  }

  struct Progress {
    bool clear = false;  ///< Whether the iterate is the safe move.
    int iterations = 0;
    int since_refresh = 0;  ///< Iterations with this preconditioner.
    float residual = 0;
  };

  [[nodiscard]] ContactView contact_view() const override { return motion_.contacts().view(); }
  [[nodiscard]] virtual bool refreshes_without_contacts() const { return false; }
  [[nodiscard]] const SafeMotion<Exec>& motion() const { return motion_; }

  /// Sets the goals, and the prediction as the iterate.
  void predict(const Settings& wanted, double time_step, double end_time, bool coarse) {
    motion_.begin_step(wanted);
    Base::begin_step(wanted, time_step, this->handles.aim(end_time), coarse);
  }

  /// From the iterate to a safe move.
  Progress minimise() {
    Progress progress{.clear = motion_.propose_prediction()};
    assess(true, false);
    do {
      play_round(progress);
    } while (!progress.clear || (progress.iterations < settings().iterations &&
                                 !is_accurate(progress.residual, settings().tolerance)));
    return progress;
  }

  const StepReport& finish(const Progress& progress) {
    motion_.end_step();
    return Base::end_step(motion_.contacts(), progress.iterations, progress.residual, [&] {
      if (!motion_.propose()) motion_.force_clear();
      motion_.carry_over();
    });
  }

 private:
  /// Iterations before contacts are first looked for again.
  static constexpr int first_run = 16;

  /// Runs double while paths are clear. While they hit, runs stay short, so that some budget is always left
  /// for the hits that the next check finds.
  [[nodiscard]] int run_length(const Progress& progress) const {
    const int left = settings().iterations - progress.iterations;
    if (settings().capped_steps) return 1;
    return std::min(
        left, progress.clear ? std::max(first_run, progress.iterations) : std::clamp(left / 2, 4, first_run));
  }

  /// Iterates, checks the path, and finds the residual with the contacts that the check found.
  void play_round(Progress& progress) {
    const Run run =
        Base::iterate(progress.iterations == 0 ? Base::fewest_iterations : 1, run_length(progress));
    progress.iterations += std::max(run.done, 1);
    progress.since_refresh += run.done;
    progress.residual = run.residual;
    motion_.remember_loads(run.done >= first_run / 2 || run.residual < 0.01F);

    const bool had_contacts = motion_.contacts().count() > 0;
    const bool was_clear = std::exchange(progress.clear, motion_.propose());
    const bool spent = progress.iterations >= settings().iterations;
    const bool same_objective = progress.clear && !had_contacts && motion_.contacts().count() == 0;
    if (!progress.clear && spent) {
      motion_.force_clear();
      progress.clear = true;
    }
    const bool nearly_done = spent || (progress.clear && is_accurate(run.residual, settings().tolerance));
    const bool refresh = progress.since_refresh >= first_run && !nearly_done;
    if (same_objective && !(refresh && refreshes_without_contacts())) return;
    if (refresh) progress.since_refresh = 0;
    assess(refresh, was_clear && progress.clear);
    progress.residual = Base::residual();
  }

  void assess(bool refresh_preconditioner, bool keep_direction) {
    std::span<const float> caps;
    if (settings().capped_steps && settings().contact.enabled) caps = motion_.tuning().reaches();
    Base::assess(motion_.findings(), {}, caps, refresh_preconditioner, keep_direction);
  }

  SafeMotion<Exec> motion_;
};

}  // namespace pliant
