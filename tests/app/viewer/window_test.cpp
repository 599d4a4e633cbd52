#include <fmt/format.h>
#include <gmock/gmock.h>

#include <glm/geometric.hpp>

#include "tests/app/viewer/eventually.hpp"
#include "tests/app/viewer/real_window.hpp"

namespace pliant::test {
namespace {

class Sandbox : public RealWindow {
 protected:
  void press_on(const Silhouette& shape) {
    desktop->send(fmt::format("mousemove {} {} mousedown 1", shape.inner_pixel.x, shape.inner_pixel.y));
  }

  void move_mouse_by(glm::ivec2 pixels) {
    desktop->send(fmt::format("mousemove_relative -- {} {}", pixels.x, pixels.y));
  }

  /// Steps are counted out, so that the pictures are the same on a machine of any speed.
  void expect_to_land_and_be_dragged() {
    const Silhouette start = look("start");
    EXPECT_GT(start.area, 20'000);

    // After a second, a body that the ground had not stopped would be far below the window.
    take_steps(100);
    const Silhouette landed = look("landed");
    EXPECT_GT(landed.centre.y, start.centre.y + 20);
    EXPECT_LT(landed.max.y, 680);
    EXPECT_GT(landed.area, start.area / 2);

    const glm::ivec2 travel(-80, -280);
    const glm::ivec2 cursor = landed.inner_pixel + travel;
    ASSERT_GT(landed.min.y, cursor.y + 40) << "the cursor must end clear of where the body lay";
    constexpr int strokes = 8;
    press_on(landed);
    for (int stroke = 0; stroke < strokes; ++stroke) {
      move_mouse_by(travel / strokes);
      take_steps(10);
    }
    take_steps(20);
    const Silhouette held = look("dragged");
    EXPECT_TRUE(desktop->screenshot().shows_solid_at(cursor));
    EXPECT_LT(held.centre.y, landed.centre.y - 80);
    EXPECT_GT(held.area, start.area / 2);

    desktop->send("mouseup 1");
    take_steps(70);
    const Silhouette dropped = look("dropped");
    EXPECT_GT(dropped.min.y, cursor.y + 40);
    EXPECT_GT(dropped.centre.y, held.centre.y + 50);

    reset();
    EXPECT_EQ(look("reset").centre, start.centre) << "dragging a body must not move the camera";
    EXPECT_TRUE(std::filesystem::is_empty(desktop->working_directory()));
  }
};

TEST_F(Sandbox, TheCowLandsAndIsDragged) {
  const std::filesystem::path cow = data_path("meshes/spot.obj");
  if (!std::filesystem::exists(cow)) GTEST_SKIP() << cow << " is absent";
  open(cow);
  expect_to_land_and_be_dragged();
}

TEST_F(Sandbox, ABlockLandsAndIsDragged) {
  open_falling_block();
  expect_to_land_and_be_dragged();
}

TEST_F(Sandbox, ABlockFollowsTheMouseWhilePlaying) {
  open_falling_block();
  take_steps(100);
  const Silhouette landed = look("landed");
  desktop->send("key space");
  await_title("block - Pliant");

  const glm::ivec2 travel(250, -250);
  press_on(landed);
  move_mouse_by(travel);
  await_picture("dragged", [&](const Screenshot& picture) {
    return picture.shows_solid_at(landed.inner_pixel + travel) &&
           picture.silhouette().centre.x > landed.centre.x + 0.7 * travel.x;
  });
}

TEST_F(Sandbox, ClothIsSeenAndDraggedFromBehind) {
  open(folder.write("sheet.toml",
                    "gravity = [0, 0, 0]\n[[body]]\nsheet.cells = [8, 8]\nrotate = [-90, 0, 0]"));
  const Silhouette start = look("start");
  ASSERT_GT(start.area, 20'000);
  press_on(start);
  move_mouse_by({120, 0});
  take_steps(20);
  EXPECT_GT(look("dragged").centre.x, start.centre.x + 40);
}

TEST_F(Sandbox, TheCameraPansZoomsFramesAndOrbits) {
  open_falling_block();
  const Silhouette start = look("start");

  desktop->send("mousedown 3 mousemove_relative -- -120 60 mouseup 3");
  await_solid("panned", [&](const Silhouette& shape) {
    return glm::distance(shape.centre, start.centre + glm::dvec2(-120, 60)) < 15;
  });
  desktop->send("mousemove 800 300 click --repeat 5 5");
  await_solid("zoomed", [&](const Silhouette& shape) { return shape.area < start.area / 3; });
  desktop->send("key f");
  await_solid("framed", [&](const Silhouette& shape) { return shape.area > start.area; });
  // This turn looks down the block's length, at its square end.
  desktop->send("mousemove 600 40 mousedown 1 mousemove_relative -- -209 0 mouseup 1");
  await_solid("orbited",
              [&](const Silhouette& shape) { return shape.max.x - shape.min.x < shape.max.y - shape.min.y; });
}

TEST_F(Sandbox, AFirstSceneThatCannotStartIsBadInput) {
  desktop.emplace(
      std::vector<std::string>{folder.write("buried.toml", "[ground]\n[[body]]\nsphere = { radius = 1 }")});
  ASSERT_TRUE(eventually([&] { return !desktop->running(); }));
  EXPECT_EQ(desktop->exit_status(), 2);
  EXPECT_THAT(desktop->output(), testing::HasSubstr("ground"));
}

}  // namespace
}  // namespace pliant::test
