#pragma once

#include <utility>

#include "engine/solver/descent/safe_descent.hpp"

namespace pliant {

/// Preconditioned nonlinear conjugate gradients (Shen, Cai, Bi and Lv 2024): SafeDescent, with Jacobi's
/// preconditioner and the rigid motions of clusters.
template <Executor Exec>
class Pncg final : public SafeDescent<Exec> {
  using Base = SafeDescent<Exec>;

 public:
  Pncg(Exec& executor, const Model& scene, Layout&& laid_out)
      : Base(executor, scene, std::move(laid_out), Preconditioner::jacobi_and_clusters) {}

  const StepReport& step(const Settings& wanted, double time_step, double end_time) override {
    Base::predict(wanted, time_step, end_time, wanted.coarse);
    return Base::finish(Base::minimise());
  }
};

}  // namespace pliant
