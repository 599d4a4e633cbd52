#include "app/viewer/player/simulation_thread.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace pliant {

SimulationThread::SimulationThread(std::shared_ptr<Device> device)
    : runner_(std::move(device)), thread_([this](const std::stop_token& stop) { serve(stop); }) {}

void SimulationThread::start(Runner::Start start) {
  {
    const std::scoped_lock lock(mutex_);
    ++starts_owed_;
    steps_owed_ = 0;
  }
  post([this, start = std::move(start)](Runner& runner) {
    ++starts_served_;
    runner.start(start);
    step_due_ = Clock::now();
  });
}

void SimulationThread::post(Task task, Kind kind) {
  const std::scoped_lock lock(mutex_);
  if ((kind == Kind::edit || kind == Kind::seek) && !requests_.empty() && requests_.back().second == kind)
    requests_.pop_back();
  requests_.emplace_back(std::move(task), kind);
  wake_.notify_one();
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

void SimulationThread::take_every_frame(bool every) {
  const std::scoped_lock lock(mutex_);
  every_frame_ = every;
  wake_.notify_one();
}

bool SimulationThread::paused() const {
  const std::scoped_lock lock(mutex_);
  return paused_;
}

SimulationThread::Mail SimulationThread::collect(Frame& frame) {
  const std::scoped_lock lock(mutex_);
  if (mail_.new_frame) {
    std::swap(frame, newest_);
    newest_.scene = nullptr;  // Or a scene that is over would be kept for the sake of its buffers.
    wake_.notify_one();
  }
  mail_.starting = starts_owed_ > 0;
  return std::exchange(mail_, {});
}

void SimulationThread::serve(const std::stop_token& stop) {
  while (const Task task = next_task(stop)) perform(task);
}

SimulationThread::Task SimulationThread::next_task(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const auto may_step = [&] {
    return runner_.is_started() && (!paused_ || steps_owed_ > 0) && !(every_frame_ && mail_.new_frame);
  };
  while (!stop.stop_requested()) {
    const auto waits = [&](Kind kind) {
      return runner_.is_seeking() && (kind == Kind::edit || kind == Kind::gesture);
    };
    if (!requests_.empty() && !waits(requests_.front().second)) {
      Task request = std::move(requests_.front().first);
      requests_.pop_front();
      return request;
    }
    if (runner_.is_seeking()) return &Runner::seek_on;
    if (!may_step()) {
      wake_.wait(lock, stop, [&] { return !requests_.empty() || may_step(); });
    } else if (paused_ || Clock::now() >= step_due_) {
      if (paused_) --steps_owed_;
      return [this](Runner& /*runner*/) { step(); };
    } else {
      wake_.wait_until(lock, stop, step_due_, [&] { return !requests_.empty() || paused_; });
    }
  }
  return nullptr;
}

void SimulationThread::step() {
  // Lost time is never made up, or a pause or a slow stretch would be followed by fast motion.
  const std::chrono::duration<double> time_step(runner_.timeline().simulation().settings().time_step);
  step_due_ = std::max(step_due_ + std::chrono::ceil<Clock::duration>(time_step), Clock::now());
  try {
    runner_.step();
  } catch (const std::exception&) {
    set_paused(true);
    throw;
  }
}

/// All that the task leads to reaches the window at once.
void SimulationThread::perform(const Task& task) {
  std::exception_ptr error;
  bool filled = false;
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const std::exception&) {
      if (!error) error = std::current_exception();
    }
  };
  attempt([&] { task(runner_); });
  attempt([&] { filled = runner_.fill(filling_); });

  const std::scoped_lock lock(mutex_);
  if (error) mail_.error = error;
  if (std::string news = runner_.take_news(); !news.empty()) mail_.news = std::move(news);
  starts_owed_ -= std::exchange(starts_served_, 0);
  if (!filled) return;
  if (mail_.new_frame && newest_.run != filling_.run) mail_.samples.clear();
  std::ranges::move(runner_.take_samples(), std::back_inserter(mail_.samples));
  std::swap(filling_, newest_);
  filling_.scene = nullptr;
  mail_.new_frame = true;
}

}  // namespace pliant
