#include "app/viewer/player/mode_search.hpp"

#include <utility>

#include "app/viewer/finished.hpp"

namespace pliant {

bool ModeSearch::follow(const Frame& frame) {
  stopping_.remove_if(finished);
  if (model_ && model_ != frame.scene->model) {
    std::exchange(stop_, {}).request_stop();
    if (running()) stopping_.push_back(std::move(result_));
    model_ = nullptr;
    modes_ = nullptr;
  }
  if (!model_ && frame.lacks_modes) {
    model_ = frame.scene->model;
    result_ = std::async(std::launch::async, [this, model = model_, stop = stop_.get_token()] {
      return finder_(*model, stop, threads_);
    });
  }
  if (!running() || !finished(result_)) return false;
  modes_ = result_.get();
  return true;
}

}  // namespace pliant
