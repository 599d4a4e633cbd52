#include <fmt/format.h>
#include <gmock/gmock.h>

#include <glm/geometric.hpp>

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

    desktop->send("mouseup 1 mousemove 400 40");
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

class EachSolver : public Sandbox, public testing::WithParamInterface<int> {};

TEST_P(EachSolver, APlankIsPinnedTwistedDraggedAndReplayed) {
  open(folder.write("plank.toml", R"(gravity = [0, 0, 0]
                                     camera = { eye = [0, 0, 4], target = [0, 0, 0] }
                                     [[body]]
                                     box = { size = [1.6, 0.24, 0.06], cells = [20, 3, 1] }
                                     damping = 0.02
                                     material.density = 20)"));
  click({60 + 80 * GetParam(), 70});
  const Silhouette start = look("start");
  const glm::ivec2 left(start.min.x + 10, start.inner_pixel.y);
  const glm::ivec2 right(start.max.x - 10, start.inner_pixel.y);
  const int height = start.max.y - start.min.y;

  desktop->send(fmt::format("mousemove {} {} keydown shift click 1 keyup shift", left.x, left.y));
  take_steps(1);
  // A pixel of travel is a degree.
  desktop->send(fmt::format("key 2 mousemove {} {} mousedown 1", right.x, right.y));
  move_mouse_by({-450, 0});
  take_steps(80);
  desktop->send("key p mouseup 1 mousemove 400 40");
  take_steps(10);
  const Screenshot twisted = await_picture("twisted", [](const Screenshot&) { return true; });
  int faces = 0;
  bool facing = false;
  for (int x = left.x + 90; x < right.x - 90; ++x) {
    const bool broad = twisted.solid_height_at(x) > (facing ? 0.6 : 0.8) * height;
    if (broad && !facing) ++faces;
    facing = broad;
  }
  EXPECT_EQ(faces, 3) << "at 0°, 180° and 360°";

  desktop->send("key u key 1");
  take_steps(40);
  const Silhouette freed = look("freed");
  press_on(freed);
  move_mouse_by({0, 150});
  take_steps(30);
  EXPECT_GT(look("dragged").centre.y, freed.centre.y + 100);

  desktop->send("mouseup 1 key ctrl+r");
  enter(desktop->working_directory() / "played");
  EXPECT_THAT(output_of({program_path(), "run", await_file("played.replay"), "--threads", "1"}),
              testing::HasSubstr("match the recording bit for bit"));
  EXPECT_EQ(save_scene("saved.toml").settings.solver, static_cast<SolverKind>(GetParam()));
}

INSTANTIATE_TEST_SUITE_P(Sandbox, EachSolver, testing::Range(0, 3));

TEST_F(Sandbox, AColliderIsMovedAndABallHitsWhatIsUnderTheCursor) {
  open(folder.write("pair.toml", R"(gravity = [0, 0, 0]
                                    camera = { eye = [0, 0, 5], target = [0, 0, 0] }
                                    [[body]]
                                    box = { size = [0.5, 0.5, 0.5], cells = [3, 3, 3] }
                                    [[body]]
                                    kind = "collider"
                                    box = { size = [0.4, 0.4, 0.4], cells = [1, 1, 1] }
                                    position = [1, 0, 0])"));
  const Silhouette start = look("start");
  const int metre = 2 * (start.max.x - start.min.x);
  desktop->send(fmt::format("mousemove {} {} mousedown 1", start.inner_pixel.x + metre, start.inner_pixel.y));
  move_mouse_by({0, -metre / 2});
  take_steps(20);
  desktop->send("mouseup 1 key 4 bracketright bracketright");
  EXPECT_NEAR(save_scene("moved.toml").bodies.at(1).position.y, 0.5, 0.05);
  EXPECT_EQ(look("untouched").centre, start.centre);

  click(start.inner_pixel);
  take_steps(100);
  const Silhouette hit = look("hit");
  EXPECT_LT(hit.max.x - hit.min.x, 0.95 * metre / 2) << "it must recede";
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
  desktop->send("mousemove 400 40 mousedown 1 mousemove_relative -- -209 0 mouseup 1");
  await_solid("orbited",
              [&](const Silhouette& shape) { return shape.max.x - shape.min.x < shape.max.y - shape.min.y; });
}

TEST_F(Sandbox, FramingKeepsBodiesClearOfThePlots) {
  open(folder.write("rod.toml", R"(camera = { eye = [0, 0, 20], target = [0, 0, 0] }
                                   [[body]]
                                   box = { size = [2, 0.2, 0.2], cells = [4, 1, 1] })"));
  desktop->send("key g key f");
  constexpr int sidebar_edge = 286;
  constexpr int plots_edge = 1014;
  const Silhouette rod = await_solid("framed", [](const Silhouette& shape) { return shape.area > 15'000; });
  EXPECT_NEAR(rod.centre.x, (sidebar_edge + plots_edge) / 2.0, 15);
}

TEST_F(Sandbox, AFirstSceneThatCannotStartIsBadInput) {
  desktop.emplace(std::vector<std::string>{
      folder.write("unheld.toml", "solver = 'pbng'\n[[body]]\nsphere = { radius = 1 }")});
  EXPECT_EQ(await_exit_status(), 2);
  EXPECT_THAT(desktop->output(), testing::HasSubstr("no equilibrium"));
}

}  // namespace
}  // namespace pliant::test
