#pragma once

#include <string>

#include "engine/scene/model.hpp"
#include "engine/solver/device.hpp"
#include "engine/solver/step_report.hpp"

namespace pliant {

/// The JSON that --report writes, one frame to a line. docs/cli.md describes its fields.
class Report {
 public:
  Report(const Model& model, const Device& device, double setup_ms);

  /// `model` is the one that took the step.
  void add(const Model& model, const StepReport& step);
  [[nodiscard]] std::string json() const { return header_ + frames + "\n]}\n"; }

  std::string frames;  ///< The entries so far.

 private:
  std::string header_;
};

}  // namespace pliant
