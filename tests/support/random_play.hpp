#pragma once

#include "tests/support/scene_run.hpp"

namespace pliant::test {

/// Takes steps while a mouse grabs random places and jerks them about by up to half their body's size.
void drag_at_random(SceneRun& run, int frames, unsigned seed);

}  // namespace pliant::test
