#include "app/viewer/document.hpp"

#include <utility>

namespace pliant {
namespace {

constexpr std::size_t most_versions = 500;

}  // namespace

void Document::open(SceneDescription scene) {
  *this = {};
  scene_ = saved_ = std::move(scene);
}

void Document::reload(SceneDescription scene) {
  end_change();
  // What was saved is in the other program's hands. Only work done here needs keeping.
  if (unsaved()) remember(*worked_on_, "reload");
  scene_ = std::move(scene);
  left_.reset();
  travelled_to_ = nullptr;
  mark_saved();
}

void Document::change(SceneDescription scene, const std::string& what) {
  if (std::exchange(changing_, what) != what) remember(scene_, what);
  worked_on_ = scene_ = std::move(scene);
  left_.reset();
}

void Document::follow(SceneDescription scene) {
  if (scene == scene_) return;
  if (auto* const stack = std::exchange(travelled_to_, nullptr); stack && stack->back().scene == scene) {
    travel(*stack, stack == &past_ ? future_ : past_);  // It was refused.
    travelled_to_ = nullptr;
    return;
  }
  if (left_) {
    remember(*std::exchange(left_, std::nullopt), "rewind");
  } else if (worked_on_ == scene_) {
    worked_on_ = scene;
  }
  scene_ = std::move(scene);
  if (past_.empty() || past_.back().scene != scene_) return;
  past_.pop_back();
  end_change();
}

void Document::leave() {
  travelled_to_ = nullptr;
  if (worked_on_ == scene_) left_ = scene_;
}

void Document::mark_saved() {
  saved_ = scene_;
  worked_on_.reset();
}

bool Document::unsaved() const { return worked_on_ && worked_on_ != saved_; }

bool Document::travel(std::deque<Version>& from, std::deque<Version>& to) {
  if (from.empty()) return false;
  end_change();
  to.push_back({std::move(scene_), from.back().what});
  worked_on_ = scene_ = std::move(from.back().scene);
  from.pop_back();
  travelled_to_ = &to;
  left_.reset();
  return true;
}

void Document::remember(SceneDescription scene, std::string what) {
  past_.push_back({std::move(scene), std::move(what)});
  if (past_.size() > most_versions) past_.pop_front();
  future_.clear();
  travelled_to_ = nullptr;
}

}  // namespace pliant
