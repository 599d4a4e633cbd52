#pragma once

#include <functional>
#include <future>
#include <list>

#include "app/viewer/frame.hpp"
#include "engine/solver/pd_cloth/modes.hpp"

namespace pliant {

/// Finds one scene's modes at a time in the background. No call but the destructor waits, and that only until
/// the search notices that it must stop.
class ModeSearch {
 public:
  using Finder =
      std::function<std::shared_ptr<const Modes>(const Model&, const std::stop_token&, int threads)>;

  ModeSearch(Finder finder, int threads) : finder_(std::move(finder)), threads_(threads) {}
  ModeSearch(const ModeSearch&) = delete;
  ModeSearch& operator=(const ModeSearch&) = delete;
  ~ModeSearch() { stop_.request_stop(); }

  /// Gives up on any other model than this frame's, and begins on that if it lacks modes. Returns true when
  /// they have just been found. Throws once if that failed, and does not try again.
  bool follow(const Frame& frame);

  [[nodiscard]] bool running() const { return result_.valid(); }
  /// Null until they are found.
  [[nodiscard]] const std::shared_ptr<const Modes>& modes() const { return modes_; }

 private:
  using Result = std::future<std::shared_ptr<const Modes>>;

  Finder finder_;
  int threads_;
  std::shared_ptr<const Model> model_;  ///< For which a search has begun.
  std::shared_ptr<const Modes> modes_;
  std::stop_source stop_;
  Result result_;
  std::list<Result> stopping_;  ///< Kept until they end, because destroying one waits for it.
};

}  // namespace pliant
