#pragma once

#include "engine/solver/pd_cloth/device_matrix.hpp"

#include "engine/solver/pd_cloth/preconditioner_kernels.hpp"

// The smoothing half of the paper's global step: Chebyshev's A-Jacobi on (M + h²·K + ΔH)·z = g.
namespace pliant {

/// The divisor is the row's sum of magnitudes, not its diagonal, so that no mesh takes the spectrum past one.
struct JacobiSweep {
  MatrixView matrix;  ///< K
  Span<Float4> freedom, weights, gradient;
  float time_step;
  Span<Float4> current;
  Span<Float4> other;  ///< The iterate before `current`, and then the one after it.
  int order;
  float relaxation;
  float momentum;  ///< Chebyshev's ω, which is 1 at first.

  /// `Order` sweeps in one: each but the last is redone for every neighbour.
  template <int Order>
  [[nodiscard]] PLIANT_FN Float4 swept(int vertex) const {
    if constexpr (Order == 0) {
      return current[vertex];
    } else {
      const Float4 own = swept<Order - 1>(vertex);
      Float4 force{0, 0, 0, 0};
      float magnitudes = 0;
      for (int i = matrix.starts[vertex]; i < matrix.starts[vertex + 1]; ++i) {
        const MatrixEntry entry = matrix.entries[i];
        force = force + entry.value * swept<Order - 1>(entry.column);
        magnitudes += abs(entry.value);
      }
      const float weight = freedom[vertex].w + weights[vertex].w;
      const Float4 residual = gradient[vertex] - weight * own - square(time_step) * force;
      const float step = relaxation / (weight + square(time_step) * magnitudes);
      return own + with_w(step * (xyz(freedom[vertex]) * xyz(residual)), 0);
    }
  }

  PLIANT_FN void operator()(int vertex) const {
    const Float4 next = order == 1 ? swept<1>(vertex) : swept<2>(vertex);
    other[vertex] = momentum == 1 ? next : other[vertex] + momentum * (next - other[vertex]);
  }
};

template <Executor Exec>
class Smoother {
 public:
  Smoother(Exec& exec, const SparseRows& matrix)
      : exec_(exec), matrix_(exec.memory(), matrix), spare_(exec.memory(), matrix_.rows()) {}

  /// Improves `v.preconditioned`. `weights` are isotropic: see WeighVertices.
  void smooth(const DescentView& v, Span<Float4> weights, int sweeps, int order) {
    const int launches = 2 * ((sweeps + 2 * order - 1) / (2 * order));
    // They aim at the spectrum from here up, and cut it to about a quarter. The rest is the subspace's.
    const float smoothed_from = 1 / (1 + square(static_cast<float>(launches * order)) / 2);
    const float one_sweep = (1 - smoothed_from) / (1 + smoothed_from);
    const float radius = order == 1 ? one_sweep : square(one_sweep);
    const Span<Float4> turns[2] = {v.preconditioned, spare_.span()};
    float momentum = 1;
    for (int launch = 0; launch < launches; ++launch) {
      exec_.for_each(
          "smoother/sweep", static_cast<int>(spare_.size()),
          JacobiSweep{matrix_.view(), v.vertices.freedom, weights, v.gradient, v.cloth.time_step,
                      turns[launch % 2], turns[1 - launch % 2], order, 2 / (1 + smoothed_from), momentum});
      momentum = 4 / (4 - square(radius) * (launch == 0 ? 2 : momentum));
    }
  }

 private:
  Exec& exec_;
  DeviceMatrix matrix_;
  Buffer<Float4> spare_;
};

}  // namespace pliant
