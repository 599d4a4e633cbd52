#pragma once

#include <string>
#include <utility>

#include "engine/solver/device.hpp"
#include "engine/solver/pbng/pbng.hpp"
#include "engine/solver/pd_cloth/pd_cloth.hpp"
#include "engine/solver/pncg/pncg.hpp"

namespace pliant {

/// Instantiates every solver on an executor. That takes a while: do it in a source file of its own.
template <Executor Exec>
class ExecutorDevice final : public Device {
 public:
  template <class... Arguments>
  ExecutorDevice(std::string kind, std::string name, Arguments... arguments)
      : kind_(std::move(kind)), name_(std::move(name)), exec_(arguments...) {}

  [[nodiscard]] std::string kind() const override { return kind_; }
  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] int threads() const override { return exec_.threads(); }
  [[nodiscard]] Memory& memory() override { return exec_.memory(); }
  [[nodiscard]] std::unique_ptr<Solver> make_solver(SolverKind kind, const Model& model,
                                                    Layout&& layout) override {
    if (kind == SolverKind::pbng) return std::make_unique<Pbng<Exec>>(exec_, model, std::move(layout));
    if (kind == SolverKind::pd_cloth) return std::make_unique<PdCloth<Exec>>(exec_, model, std::move(layout));
    return std::make_unique<Pncg<Exec>>(exec_, model, std::move(layout));
  }
  std::vector<StageTime> profile(bool enabled) override { return exec_.profile().restart(enabled); }

 private:
  std::string kind_;
  std::string name_;
  Exec exec_;
};

}  // namespace pliant
