#include <fmt/format.h>

#include <csignal>
#include <glm/geometric.hpp>
#include <nlohmann/json.hpp>

#include "tests/app/viewer/real_window.hpp"

namespace pliant::test {
namespace {

// Pixels of the sidebar.
constexpr glm::ivec2 scene_name{90, 36};
constexpr glm::ivec2 undo_button{230, 36};
constexpr glm::ivec2 dhat_auto{140, 105};
constexpr glm::ivec2 largest_dhat{268, 122};
constexpr glm::ivec2 largest_kappa{268, 162};
constexpr glm::ivec2 budget_value{258, 185};
constexpr glm::ivec2 smallest_budget{28, 202};
constexpr glm::ivec2 middle_forwarding{148, 242};
constexpr glm::ivec2 bodies_tab{116, 271};
constexpr glm::ivec2 add_to_one_body{58, 344};
constexpr glm::ivec2 add_box{100, 408};
constexpr glm::ivec2 first_body{100, 311};
constexpr glm::ivec2 made_of{170, 407};
constexpr glm::ivec2 silicone{130, 503};
constexpr glm::ivec2 scrolled_tets_value{250, 413};
constexpr glm::ivec2 scrolled_tet_count{100, 452};
constexpr glm::ivec2 scrolled_stand_button{100, 640};
constexpr glm::ivec2 gravity_y{148, 333};
constexpr glm::ivec2 size_1080p{162, 346};
constexpr glm::ivec2 record_tab{240, 271};
constexpr glm::ivec2 other_size{249, 346};
constexpr glm::ivec2 other_width{80, 378};
constexpr glm::ivec2 other_height{210, 378};
constexpr glm::ivec2 video_name{150, 410};
constexpr glm::ivec2 with_panels{256, 440};

// Of the rest.
constexpr glm::ivec2 scrubber_middle{482, 698};
constexpr glm::ivec2 first_notice{783, 78};
constexpr glm::ivec2 raise_budget{1000, 78};
constexpr glm::ivec2 sixth_preset{180, 330};
constexpr glm::ivec2 discard_button{494, 394};
constexpr glm::ivec2 cancel_button{690, 394};
constexpr glm::ivec2 save_button{783, 394};
constexpr glm::ivec2 replace_button{894, 576};

class Panels : public RealWindow {
 protected:
  /// Where the body is just after it has landed. Steps repeat exactly, so only a setting can change that.
  glm::dvec2 landing(const std::string& what) {
    take_steps(50);
    const glm::dvec2 centre = look(what).centre;
    reset();
    return centre;
  }

  void await_notice(bool shown) {
    await_picture("notice", [&](const Screenshot& picture) {
      // Between its text and its top edge, a card is whiter than the sky.
      return (picture.colour_at(first_notice - glm::ivec2(0, 14)).x > 245) == shown;
    });
  }

  /// What ffprobe finds.
  struct Picture {
    glm::ivec2 size;
    double seconds;
  };

  Picture probe(const std::string& name) {
    const auto found = nlohmann::json::parse(output_of(
        {"ffprobe", "-v", "error", "-of", "json", "-show_format", "-show_streams", await_file(name)}));
    const nlohmann::json& stream = found["streams"][0];
    return {{stream["width"].get<int>(), stream["height"].get<int>()},
            std::stod(found["format"].value("duration", "0"))};
  }
};

TEST_F(Panels, TheDhatSliderTakesOverFromAutoAndHandsBack) {
  open_falling_block();
  const glm::dvec2 automatic = landing("auto");
  click(largest_dhat);
  EXPECT_NE(landing("largest"), automatic);
  click(dhat_auto);
  EXPECT_EQ(landing("auto-again"), automatic);
}

TEST_F(Panels, TheKappaAndBudgetSlidersChangeTheLandingAndAreUndone) {
  open_falling_block();
  const glm::dvec2 untouched = landing("untouched");
  click(largest_kappa);
  const glm::dvec2 stiff = landing("stiff");
  EXPECT_NE(stiff, untouched);
  desktop->send(fmt::format("mousemove 150 {1} mousedown 1 sleep 0.2 mousemove {0} {1} mouseup 1",
                            smallest_budget.x, smallest_budget.y));
  EXPECT_NE(landing("hurried"), stiff);

  click(undo_button);
  EXPECT_EQ(landing("drag-undone"), stiff);
  desktop->send("key ctrl+z");
  await_title("block, paused at 0 s - Pliant");
  desktop->send("key ctrl+shift+z");
  await_title("block*, paused at 0 s - Pliant");
}

TEST_F(Panels, ResidualForwardingChangesHowClothFalls) {
  // Without modes, whose arrival would differ from run to run.
  open(folder.write("sheet.toml", R"(iterations = 3
                                     coarse = false
                                     [[body]]
                                     sheet.cells = [12, 12]
                                     handle = [{ region = { min = [-1, -1, -1], max = [1, 1, -0.49] } }])"));
  const glm::dvec2 plain = landing("plain");
  ASSERT_EQ(landing("plain-again"), plain);
  click(middle_forwarding);
  EXPECT_GT(glm::distance(landing("forwarded"), plain), 2);
}

TEST_F(Panels, ATooSmallBudgetIsPointedOutAndRaisedWithAClick) {
  open(folder.write("stiff.toml", R"(iterations = 5
                                     [ground]
                                     [[body]]
                                     box = { size = [1, 0.6, 0.6], cells = [10, 6, 6] }
                                     position = [0, 0.35, 0]
                                     material.young = 1e8)"));
  await_notice(false);
  take_steps(50);
  await_notice(true);
  click(raise_budget);
  await_notice(false);
  EXPECT_EQ(save_scene("raised.toml").settings.iterations, 20);
}

TEST_F(Panels, RewindingShowsThePastAndAChangeGoesOnFromThere) {
  open_falling_block();
  take_steps(30);
  const glm::dvec2 halfway = look("halfway").centre;
  take_steps(30);
  const glm::dvec2 end = look("end").centre;
  ASSERT_NE(end, halfway);

  click(scrubber_middle);
  await_step(30);
  EXPECT_EQ(look("rewound").centre, halfway);
  desktop->send("key --repeat 3 Left");
  await_step(27);
  take_steps(33);
  EXPECT_EQ(look("replayed").centre, end);

  desktop->send("key --repeat 3 shift+Left");
  await_step(30);
  click(largest_dhat);
  take_steps(30);
  EXPECT_NE(look("changed").centre, end);
}

TEST_F(Panels, APresetIsOpenedOnlyOnceUnsavedWorkIsDiscarded) {
  open_falling_block();
  click(largest_kappa);
  for (const glm::ivec2 pixel : {scene_name, sixth_preset, cancel_button}) click(pixel);
  take_steps(2);
  await_title("block*, paused at 0.02 s - Pliant");
  for (const glm::ivec2 pixel : {scene_name, sixth_preset, discard_button}) click(pixel);
  await_title(presets().at(5).name + ", paused at 0 s - Pliant");
  EXPECT_GT(look("preset").area, 1000);
}

TEST_F(Panels, QuittingOffersToSaveATypedValue) {
  open_falling_block();
  click(budget_value);
  // Outside a field, these would step and open the gallery.
  enter("so");
  await_notice(true);
  click(budget_value);
  enter("37");
  await_notice(false);
  await_title("block*, paused at 0 s - Pliant");
  desktop->send("key ctrl+q");
  click(save_button);
  EXPECT_EQ(await_exit_status(), 0);
  EXPECT_EQ(load_scene(folder.path() / "block.toml").settings.iterations, 37);
}

TEST_F(Panels, BodiesAreAddedAndRemovedAndAFileIsReplacedOnlyWhenTold) {
  const std::filesystem::path taken = folder.write("100%s##taken.toml", "precious");
  open_falling_block();
  for (const glm::ivec2 pixel : {bodies_tab, add_to_one_body, add_box}) click(pixel);
  await_title("block*, paused at 0 s - Pliant");
  click(first_body);
  desktop->send("key Delete key ctrl+shift+s");
  enter(taken.filename());
  desktop->send("key Escape");
  take_steps(1);
  EXPECT_EQ(read_text(taken), "precious");

  desktop->send("key ctrl+shift+s");
  enter(taken.filename());
  click(replace_button);
  await_title("block, paused at 0.01 s - Pliant");
  const std::vector<BodyDescription> bodies = load_scene(taken).bodies;
  ASSERT_EQ(bodies.size(), 1);
  EXPECT_EQ(bodies[0].name, "box");
}

TEST_F(Panels, AVideoHasItsSizeAndLastsAsLongAsTheStepsTaken) {
  open_falling_block();
  for (const glm::ivec2 pixel : {record_tab, other_size, with_panels, other_width}) click(pixel);
  enter("400");
  click(other_height);
  enter("300");
  click(video_name);
  enter("-a:b");
  desktop->send("key v");
  take_steps(20);
  for (const int step : {19, 18}) {
    desktop->send("key Left");
    await_step(step);
  }
  for (const int step : {19, 20}) {
    desktop->send("key Right");
    await_step(step);
  }
  reset();
  take_steps(20);
  desktop->send("key v key c");
  EXPECT_EQ(probe("-a:b.mp4").size, glm::ivec2(400, 300));
  EXPECT_NEAR(probe("-a:b.mp4").seconds, 0.4, 0.011);
  EXPECT_EQ(probe("-a:b.png").size, glm::ivec2(400, 300));
  desktop->send("key c");
  await_file("-a:b-2.png");
}

TEST_F(Panels, APictureWithoutThePanelsHasNoToolsTint) {
  open_falling_block();
  const Silhouette start = look("start");
  desktop->send("key c");
  const std::string plain = read_text(await_file("block.png"));
  desktop->send(
      fmt::format("mousemove {} {} key p mousemove 400 40", start.inner_pixel.x, start.inner_pixel.y));
  await_solid("pinned", [&](const Silhouette& now) { return now.area < 0.95 * start.area; });
  desktop->send("key c");
  EXPECT_TRUE(read_text(await_file("block-2.png")) == plain);
}

// The steps of docs/tutorials/figure.md.
TEST_F(Panels, AFigureIsMadeSiliconePinnedTwistedAndFilmed) {
  const std::filesystem::path figure = data_path("meshes/human_man.obj");
  if (!exists(figure)) GTEST_SKIP() << figure << " is absent";
  open(figure);
  const Silhouette start = look("start");
  desktop->send(fmt::format("mousemove {} {} click --repeat 2 --delay 30 1", gravity_y.x, gravity_y.y));
  enter("0");
  for (const glm::ivec2 pixel : {bodies_tab, first_body, made_of, silicone}) click(pixel);
  desktop->send("mousemove 150 380 click --repeat 10 --delay 10 5");
  click(scrolled_tets_value);

  const auto count_text = [](const Screenshot& picture) {
    std::vector<glm::ivec3> line;
    for (int x = 0; x < 40; ++x) line.emplace_back(picture.colour_at(scrolled_tet_count + glm::ivec2(x, 0)));
    return line;
  };
  // Once the value is selected, the tab has scrolled.
  const auto before = count_text(await_picture("typing", [](const Screenshot& picture) {
    const glm::ivec3 colour = picture.colour_at(scrolled_tets_value - glm::ivec2(50, 7));
    return colour.z > colour.x + 20;
  }));
  enter("20000");
  await_picture("filled", [&](const Screenshot& picture) { return count_text(picture) != before; });

  click(scrolled_stand_button);
  await_solid("standing", [&](const Silhouette& now) { return now.min.y > start.min.y + 40; });
  desktop->send("key f");
  const Silhouette framed = await_solid("framed", [&](const Silhouette& now) {
    return now.min.y < start.min.y + 10 && now.max.y > start.max.y + 40;
  });

  desktop->send("key 3");
  for (const glm::ivec2 pixel : {{748, 558}, {795, 570}, record_tab, size_1080p}) click(pixel);
  desktop->send("key v key 2 mousemove 775 240 mousedown 1 mousemove_relative 120 0");
  take_steps(20);
  desktop->send("mouseup 1 key v mousemove 400 40");
  await_solid("arms turned to us", [&](const Silhouette& now) {
    return now.max.x - now.min.x < 0.8 * (framed.max.x - framed.min.x);
  });
  EXPECT_EQ(probe("human_man.mp4").size, glm::ivec2(1920, 1080));

  const SceneDescription saved = save_scene("saved.toml");
  EXPECT_EQ(saved.settings.gravity, glm::dvec3(0));
  EXPECT_EQ(saved.bodies.at(0).material.young, 1e6);
  EXPECT_EQ(saved.bodies[0].tets, 20'000);
  EXPECT_NEAR(saved.bodies[0].position.y, 0.015, 0.015);  // Its soles are at 0, and its tets jut out.
  EXPECT_EQ(saved.bodies[0].handles.size(), 2U) << "the pins must not overlap";
}

TEST_F(Panels, QuittingOrASignalWhileRecordingLeavesAPlayableFile) {
  for (const bool by_signal : {false, true}) {
    open_falling_block();
    desktop->send("key v");
    take_steps(6);
    if (by_signal) desktop->send_signal(SIGTERM);
    if (!by_signal) desktop->send("key ctrl+q");
    EXPECT_EQ(await_exit_status(), 0);
    EXPECT_EQ(probe("block.mp4").size, glm::ivec2(1280, 720));
    EXPECT_NEAR(probe("block.mp4").seconds, 0.06, 0.011);
  }
}

TEST_F(Panels, AMissingOrFailingFfmpegEndsTheRecordingWithAMessage) {
  open_falling_block(folder.path());
  desktop->send("key v");
  await_notice(true);
  take_steps(3);
  EXPECT_EQ(desktop->title(), "block, paused at 0.03 s - Pliant");

  permissions(folder.write("ffmpeg", "#!/bin/sh\necho No space left on device >&2\nexit 1"),
              std::filesystem::perms::owner_all);
  desktop->send("key Escape");
  await_notice(false);
  desktop->send("key v");
  await_title("block, paused at 0.03 s, recording - Pliant");
  take_steps(5);
  await_title("block, paused at 0.08 s - Pliant");
  await_notice(true);
}

}  // namespace
}  // namespace pliant::test
