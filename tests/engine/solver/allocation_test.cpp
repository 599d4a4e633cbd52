#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "engine/scene/load_scene.hpp"
#include "engine/simulation.hpp"

namespace {

std::atomic<long> allocations = 0;

}  // namespace

// NOLINTBEGIN(cppcoreguidelines-no-malloc): these replace the program's own. The other forms call them.
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  ++allocations;
  void* block = nullptr;
  if (posix_memalign(&block, static_cast<std::size_t>(alignment), bytes) != 0) throw std::bad_alloc();
  return block;
}
void* operator new(std::size_t bytes) {
  return operator new (bytes, std::align_val_t{alignof(std::max_align_t)});
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { operator delete(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { operator delete(block); }
void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  operator delete(block);
}
// NOLINTEND(cppcoreguidelines-no-malloc)

namespace pliant::test {
namespace {

// Lists grow to what a motion needs, so the motion is played twice.
TEST(Allocation, NoneInStepsWhoseListsHaveGrown) {
  for (const auto& [preset, frames] : {std::pair{"letters-8", 70},
                                       {"squeeze", 40},
                                       {"twist-rods", 30},
                                       {"hanging-blocks", 40},
                                       {"arm", 20},
                                       {"drape", 40},
                                       {"flag", 10},
                                       {"teapots", 20}}) {
    Simulation simulation(std::make_shared<const Model>(build_model(load_scene(preset, {"detail=0.15"}))),
                          make_cpu_device(2));
    const Snapshot start = simulation.snapshot();
    StepReport report;
    const auto allocations_in_play = [&, count = frames] {
      simulation.restore(start);
      const long before = allocations;
      for (int frame = 0; frame < count; ++frame) simulation.step(report);
      return allocations - before;
    };
    EXPECT_GT(allocations_in_play(), 0) << preset;
    allocations_in_play();  // Buffers that take turns have now each had the longer list.
    EXPECT_EQ(allocations_in_play(), 0) << preset;
  }
}

}  // namespace
}  // namespace pliant::test
