#include "app/viewer/simulation_thread.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace pliant {

SimulationThread::SimulationThread(std::shared_ptr<Device> device)
    : device_(std::move(device)), thread_([this](const std::stop_token& stop) { serve(stop); }) {}

void SimulationThread::start(std::shared_ptr<const PreparedScene> scene, const Settings& settings,
                             std::shared_ptr<const Modes> modes) {
  {
    const std::scoped_lock lock(mutex_);
    ++starts_owed_;
    steps_owed_ = 0;
  }
  post([this, scene = std::move(scene), settings, modes = std::move(modes)] {
    attempt([&] { replace_simulation(scene, settings, modes); });
    const std::scoped_lock lock(mutex_);
    --starts_owed_;
  });
}

void SimulationThread::send(std::shared_ptr<const Run> run, Command command) {
  post([this, run = std::move(run), command = std::move(command)] {
    if (!run_ || run != run_) return;
    const auto method = [&] {
      return std::tuple(simulation_->settings().solver, simulation_->settings().quasistatic,
                        simulation_->lacks_modes());
    };
    const auto before = method();
    simulation_->apply(command);
    if (method() != before) publish(last_report_);
  });
}

void SimulationThread::stop_host_copies(std::shared_ptr<const Run> run) {
  post([this, run = std::move(run)] {
    if (run == run_) copies_to_host_ = false;
  });
}

void SimulationThread::set_paused(bool paused) {
  const std::scoped_lock lock(mutex_);
  paused_ = paused;
  steps_owed_ = 0;
  wake_.notify_one();
}

void SimulationThread::step_once() {
  const std::scoped_lock lock(mutex_);
  paused_ = true;
  ++steps_owed_;
  wake_.notify_one();
}

bool SimulationThread::paused() const {
  const std::scoped_lock lock(mutex_);
  return paused_;
}

bool SimulationThread::starting() const {
  const std::scoped_lock lock(mutex_);
  return starts_owed_ > 0;
}

bool SimulationThread::take_frame(Frame& frame) {
  const std::scoped_lock lock(mutex_);
  if (!std::exchange(newest_is_fresh_, false)) return false;
  std::swap(frame, newest_);
  return true;
}

std::exception_ptr SimulationThread::take_error() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(error_, nullptr);
}

void SimulationThread::post(Task task) {
  const std::scoped_lock lock(mutex_);
  requests_.push_back(std::move(task));
  wake_.notify_one();
}

void SimulationThread::serve(const std::stop_token& stop) {
  while (const Task task = next_task(stop)) attempt(task);
}

SimulationThread::Task SimulationThread::next_task(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const auto may_step = [&] { return simulation_ && (!paused_ || steps_owed_ > 0); };
  while (!stop.stop_requested()) {
    if (!requests_.empty()) {
      Task request = std::move(requests_.front());
      requests_.pop_front();
      return request;
    }
    if (!may_step()) {
      wake_.wait(lock, stop, [&] { return !requests_.empty() || may_step(); });
    } else if (paused_ || Clock::now() >= step_due_) {
      if (paused_) --steps_owed_;
      return [this] { step(); };
    } else {
      wake_.wait_until(lock, stop, step_due_, [&] { return !requests_.empty() || paused_; });
    }
  }
  return nullptr;
}

void SimulationThread::attempt(const Task& task) {
  try {
    task();
  } catch (const std::exception&) {
    const std::scoped_lock lock(mutex_);
    error_ = std::current_exception();
  }
}

void SimulationThread::replace_simulation(const std::shared_ptr<const PreparedScene>& scene,
                                          const Settings& settings,
                                          const std::shared_ptr<const Modes>& modes) {
  auto simulation = std::make_unique<Simulation>(scene->model, device_, settings, ModeSource::commanded);
  if (modes) simulation->apply(UseModes{modes});
  run_ = std::make_shared<const Run>(Run{scene, settings});
  simulation_ = std::move(simulation);
  copies_to_host_ = true;
  step_due_ = Clock::now();
  publish({});
}

void SimulationThread::step() {
  // Lost time is never made up, or a pause or a slow stretch would be followed by fast motion.
  const std::chrono::duration<double> time_step(simulation_->settings().time_step);
  step_due_ = std::max(step_due_ + std::chrono::ceil<Clock::duration>(time_step), Clock::now());
  try {
    publish(simulation_->step());
  } catch (const std::exception&) {
    set_paused(true);
    throw;
  }
}

void SimulationThread::publish(StepReport report) {
  const int vertex_count = simulation_->model().vertex_count;
  if (filling_.positions.size() != vertex_count) filling_.positions = {device_->memory(), vertex_count};
  simulation_->export_positions(filling_.positions);
  filling_.host_positions.resize(copies_to_host_ ? vertex_count : 0);
  if (copies_to_host_) filling_.positions.download(filling_.host_positions);
  filling_.run = run_;
  filling_.typical_contact = simulation_->typical_contact();
  filling_.settings = simulation_->settings();
  filling_.lacks_modes = simulation_->lacks_modes();
  filling_.report = last_report_ = std::move(report);

  const std::scoped_lock lock(mutex_);
  std::swap(filling_, newest_);
  newest_is_fresh_ = true;
}

}  // namespace pliant
