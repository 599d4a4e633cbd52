#pragma once

#include <functional>
#include <future>
#include <list>
#include <mutex>
#include <optional>

#include "engine/play/replay.hpp"
#include "engine/scene/model.hpp"

namespace pliant {

/// Work in the background that the user is waiting for.
struct Job {
  std::string what;     ///< As "Meshing cow".
  double fraction = 0;  ///< Done, roughly.

  bool operator==(const Job&) const = default;
};

/// Reads and meshes one scene at a time in the background. No call but the destructor waits, and that only
/// until the work notices that it must stop.
class Loader {
 public:
  struct Loaded {
    Replay replay;
    std::shared_ptr<const Model> model;  ///< Of its first scene.
  };

  Loader() = default;
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;
  ~Loader() { cancel(); }

  /// Cancels any earlier load. `lender` may be null.
  void begin(std::string what, std::function<Replay()> describe, std::shared_ptr<const Model> lender);
  void cancel();
  /// Empty unless a load has just ended. Throws if it has failed.
  std::optional<Loaded> take();

  [[nodiscard]] bool busy() const { return result_.valid(); }
  /// Needs busy().
  [[nodiscard]] Job job() const;

 private:
  struct Status {
    std::mutex mutex;
    Job job;
  };

  std::shared_ptr<Status> status_;
  std::stop_source stop_;
  std::future<Loaded> result_;
  std::list<std::future<Loaded>> stopping_;  ///< Kept until they end, because destroying one waits for it.
};

}  // namespace pliant
