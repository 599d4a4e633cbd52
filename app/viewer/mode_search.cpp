#include "app/viewer/mode_search.hpp"

#include <utility>

#include "app/viewer/finished.hpp"

namespace pliant {

bool ModeSearch::follow(const Frame& frame) {
  stopping_.remove_if(finished);
  if (scene_ && scene_ != frame.run->scene) {
    std::exchange(stop_, {}).request_stop();
    if (running()) stopping_.push_back(std::move(result_));
    scene_ = nullptr;
    modes_ = nullptr;
  }
  if (!scene_ && frame.lacks_modes) {
    scene_ = frame.run->scene;
    result_ = std::async(std::launch::async, [this, scene = scene_, stop = stop_.get_token()] {
      return finder_(*scene->model, stop, threads_);
    });
  }
  if (!running() || !finished(result_)) return false;
  modes_ = result_.get();
  return true;
}

}  // namespace pliant
