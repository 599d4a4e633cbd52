#pragma once

#include <atomic>
#include <cmath>
#include <stdexcept>

#include "engine/scene/model.hpp"
#include "engine/solver/device.hpp"
#include "engine/solver/solver.hpp"

namespace pliant::test {

/// The CPU, except that a step can be made to begin with NaN in the velocity of the scene's last vertex, and
/// that it can be lost, as a GPU can.
class FaultyDevice : public Device {
 public:
  [[nodiscard]] std::string kind() const override { return cpu_->kind(); }
  [[nodiscard]] std::string name() const override { return cpu_->name(); }
  [[nodiscard]] int threads() const override { return cpu_->threads(); }
  Memory& memory() override { return memory_; }
  std::vector<StageTime> profile(bool enabled) override { return cpu_->profile(enabled); }
  std::unique_ptr<Solver> make_solver(SolverKind kind, const Model& model, Layout&& layout) override {
    return std::make_unique<FaultySolver>(cpu_->make_solver(kind, model, std::move(layout)), *this);
  }

  std::atomic<double> fails_after = INFINITY;  ///< Simulated seconds.
  std::atomic<bool> is_lost = false;           ///< Then no positions can be read.

 private:
  void require_present() const {
    if (is_lost) throw std::runtime_error("the device is lost");
  }

  class FaultyMemory : public Memory {
   public:
    explicit FaultyMemory(const FaultyDevice& device) : sound_(device.cpu_->memory()), device_(device) {}

    void wait() override {
      device_.require_present();
      sound_.wait();
    }

    void* allocate(std::size_t bytes) override { return sound_.allocate(bytes); }
    void release(void* block, std::size_t bytes) noexcept override { sound_.release(block, bytes); }
    void upload(void* to, const void* from, std::size_t bytes) override { sound_.upload(to, from, bytes); }
    void request(void* to, const void* from, std::size_t bytes) override { sound_.request(to, from, bytes); }
    void copy(void* to, const void* from, std::size_t bytes) override { sound_.copy(to, from, bytes); }
    void zero(void* target, std::size_t bytes) override { sound_.zero(target, bytes); }

   private:
    Memory& sound_;
    const FaultyDevice& device_;
  };

  class FaultySolver : public Solver {
   public:
    FaultySolver(std::unique_ptr<Solver> sound, const FaultyDevice& device)
        : sound_(std::move(sound)), device_(device) {}

    const StepReport& step(const Settings& settings, double time_step, double end_time) override {
      if (end_time > device_.fails_after) {
        State state{positions(), velocities()};
        state.velocities.back().y = NAN;
        sound_->resume(settings, state);
      }
      return sound_->step(settings, time_step, end_time);
    }

    void start(const Settings& settings) override { sound_->start(settings); }
    void resume(const Settings& settings, const State& state) override { sound_->resume(settings, state); }
    void forget_energy() override { sound_->forget_energy(); }
    void pull(std::span<const Pull> pulls) override { sound_->pull(pulls); }
    Handles& controls() override { return sound_->controls(); }
    void archive(Archive& archive) override { sound_->archive(archive); }
    [[nodiscard]] std::vector<glm::dvec3> positions() const override {
      device_.require_present();
      return sound_->positions();
    }
    [[nodiscard]] std::vector<glm::dvec3> velocities() const override { return sound_->velocities(); }
    [[nodiscard]] std::vector<glm::dvec3> contact_points() const override { return sound_->contact_points(); }
    [[nodiscard]] TypicalContact typical_contact(const Settings& settings) const override {
      return sound_->typical_contact(settings);
    }
    void export_positions(Buffer<Float4>& target) const override { sound_->export_positions(target); }

   private:
    std::unique_ptr<Solver> sound_;
    const FaultyDevice& device_;
  };

  std::shared_ptr<Device> cpu_ = make_cpu_device(1);
  FaultyMemory memory_{*this};
};

}  // namespace pliant::test
