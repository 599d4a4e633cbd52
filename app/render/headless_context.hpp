#pragma once

#include <memory>

namespace pliant {

/// An OpenGL 3.3 core context that needs no display, current on this thread while it lives. It is on the
/// first GPU that EGL offers, or else on Mesa's software renderer. One may exist at a time.
class HeadlessContext {
 public:
  /// libEGL is loaded only now, so the program starts without it. Throws std::runtime_error.
  HeadlessContext();

 private:
  std::shared_ptr<void> display_;
  std::shared_ptr<void> context_;
};

}  // namespace pliant
