#include "app/bench/blender.hpp"

#include <gmock/gmock.h>

#include "engine/scene/load_scene.hpp"
#include "tests/support/pinned_sheet.hpp"

namespace pliant::test {
namespace {

Model falling_sheet() {
  return build_model(parse_scene(R"(ground.height = -0.3
                                    [[body]]
                                    sheet = { size = [0.4, 0.4], cells = [8, 8] })",
                                 "sheet.toml"));
}

TEST(Blender, FallsInRealTimeAndLandsOnOurGround) {
  const std::optional<BlenderResult> result = drape_with_blender(falling_sheet(), 40, 1);
  if (!result) GTEST_SKIP() << "Blender is not installed";
  ASSERT_EQ(result->frames.size(), 40);
  EXPECT_NEAR(result->frames[11][40].y, -9.81 * 0.2 * 0.2 / 2, 0.02);
  EXPECT_NEAR(result->frames[39][40].y, -0.28, 0.02);
}

TEST(Blender, RefusesWhatItWouldIgnore) {
  const Model model = build_model(parse_scene(pinned_sheet, "sheet.toml"));
  EXPECT_THAT([&] { drape_with_blender(model, 1, 1); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("without handles")));
}

}  // namespace
}  // namespace pliant::test
