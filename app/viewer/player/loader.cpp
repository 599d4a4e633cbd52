#include "app/viewer/player/loader.hpp"

#include <utility>

#include "app/viewer/finished.hpp"

namespace pliant {

void Loader::begin(std::string what, std::function<Replay()> describe, std::shared_ptr<const Model> lender) {
  cancel();
  status_ = std::make_shared<Status>();
  status_->job.what = std::move(what);
  Progress progress{stop_.get_token(), [status = status_](const std::string& part, double fraction) {
                      const std::scoped_lock lock(status->mutex);
                      status->job = {part, fraction};
                    }};
  result_ = std::async(std::launch::async, [describe = std::move(describe), lender = std::move(lender),
                                            progress = std::move(progress)] {
    Replay replay = describe();
    auto model = std::make_shared<const Model>(build_model(replay.scene, lender.get(), progress));
    return Loaded{std::move(replay), std::move(model)};
  });
}

void Loader::cancel() {
  if (!busy()) return;
  std::exchange(stop_, {}).request_stop();
  stopping_.push_back(std::move(result_));
}

std::optional<Loader::Loaded> Loader::take() {
  stopping_.remove_if(finished);
  if (!busy() || !finished(result_)) return std::nullopt;
  return result_.get();
}

Job Loader::job() const {
  const std::scoped_lock lock(status_->mutex);
  return status_->job;
}

}  // namespace pliant
