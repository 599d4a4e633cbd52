#include <gmock/gmock.h>

#include "engine/scene/load_scene.hpp"
#include "tests/app/cli/program.hpp"
#include "tests/engine/mesh/obj_samples.hpp"
#include "tests/engine/rig/arm.hpp"

namespace pliant {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A box of 1000 kg hangs from its top, beside a collider.
constexpr std::string_view hanging_box = R"(
frames = 3
[[body]]
name = "box"
box.cells = [2, 2, 2]
handle = [{ name = "top", region = { min = [-1, 0.4, -1], max = [1, 1, 1] } }]
[[body]]
name = "wall"
kind = "collider"
box.cells = [1, 1, 1]
position = [3, 0, 0]
)";

class CliRun : public test::Program {
 protected:
  CliRun() { directory.write("a.toml", hanging_box); }
};

TEST_F(CliRun, WritesTheStartAndEachFrameOfEveryBody) {
  const test::Outcome outcome =
      shell("pliant run a.toml --frames 1 --out new/dir --format obj && ls new/dir");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, "box_0000.obj\nbox_0001.obj\nwall_0000.obj\nwall_0001.obj\n");
  EXPECT_THAT(read("new/dir/wall_0001.obj"), HasSubstr("v 3.5 0.5 0.5\n"));
  EXPECT_NE(read("new/dir/box_0000.obj"), read("new/dir/box_0001.obj"));
}

TEST_F(CliRun, ReportsTheSceneAndEachFrame) {
  ASSERT_EQ(shell("pliant run a.toml --threads 1 --report new/report.json").status, 0);
  const nlohmann::json report = read_json("new/report.json");
  EXPECT_EQ(report.at("solver"), "pncg");
  EXPECT_EQ(report.at("device"), "cpu");
  EXPECT_EQ(report.at("threads"), 1);
  EXPECT_GT(report.at("setup_ms"), 0);

  const nlohmann::json& box = report.at("bodies").at(0);
  EXPECT_EQ(box.at("name"), "box");
  EXPECT_EQ(box.at("vertices"), 27);
  EXPECT_EQ(box.at("elements"), 40);
  EXPECT_NEAR(box.at("mass").get<double>(), 1000, 1e-9);
  EXPECT_EQ(report.at("bodies").at(1).at("elements"), 12);

  ASSERT_EQ(report.at("frames").size(), 3U);
  const nlohmann::json& frame = report.at("frames").at(2);
  EXPECT_NEAR(frame.at("time").get<double>(), 0.03, 1e-12);
  for (const char* key : {"ms", "iterations", "kinetic_energy", "elastic_energy"})
    EXPECT_GT(frame.at(key), 0) << key;
  EXPECT_LE(frame.at("residual").get<double>(), 1e-3);
  EXPECT_EQ(frame.at("converged"), true);
  EXPECT_EQ(frame.at("contacts"), 0);
  EXPECT_TRUE(frame.at("min_gap").is_null());
  EXPECT_EQ(frame.at("ground_force"), nlohmann::json({0, 0, 0}));
  EXPECT_EQ(frame.at("contact_forces").at("wall"), nlohmann::json({0, 0, 0}));
  EXPECT_GT(frame.at("handle_forces").at("top").at(1), 0);
  EXPECT_EQ(frame.at("handle_lag").at("top"), 0);
}

TEST_F(CliRun, TakesOptionsOnEitherSideOfTheCommand) {
  ASSERT_EQ(
      shell("pliant --set time_step=0.5 --set frames=5 run --set frames=1 a.toml --report r.json").status, 0);
  const nlohmann::json frames = read_json("r.json").at("frames");
  ASSERT_EQ(frames.size(), 1U);
  EXPECT_EQ(frames[0].at("time"), 0.5);
}

TEST_F(CliRun, ReadsFrameNumbersAsDecimal) {
  EXPECT_THAT(shell("pliant run a.toml --frames 010").err, HasSubstr(" 10 frames"));
}

TEST_F(CliRun, NamesTheDeviceAndDrawsProgressOnlyOnATerminal) {
  EXPECT_THAT(shell("pliant run a.toml").err, testing::AllOf(HasSubstr("device: cpu"), Not(HasSubstr("\r"))));
  EXPECT_THAT(shell("script --quiet --command 'pliant run a.toml' log").out,
              HasSubstr("#....................] 1/3"));
}

TEST_F(CliRun, WarnsOnceWhenAHandleLags) {
  directory.write("press.toml", R"(
    frames = 10
    ground.height = -1
    [[body]]
    box.cells = [1, 1, 1]
    handle = [{ name = "press", keys = [{ time = 0.05, move = [0, -1, 0] }] }])");
  const test::Outcome outcome = shell("pliant run press.toml --report r.json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("handle 'press' lags"));
  EXPECT_EQ(outcome.err.find("warning"), outcome.err.rfind("warning"));
  EXPECT_GE(read_json("r.json").at("frames").back().at("handle_lag").at("press"), 0.5);
  EXPECT_THAT(shell("pliant run a.toml").err, Not(HasSubstr("warning")));
}

TEST_F(CliRun, SaysWhenABodyHasNoEquilibrium) {
  ASSERT_EQ(shell("pliant run a.toml --set solver=pbng --report r.json").status, 0);
  EXPECT_EQ(read_json("r.json").at("solver"), "pbng");
  EXPECT_NEAR(read_json("r.json").at("frames").at(0).at("handle_forces").at("top").at(1).get<double>(), 9810,
              10);

  const std::string loose = "pliant run a.toml --set solver=pbng --set 'body.box.handle=[]' ";
  const test::Outcome refused = shell(loose + "--set contact.enabled=false");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("nothing holds body 'box' up"));

  const test::Outcome missed = shell(loose + "--report r.json");
  EXPECT_EQ(missed.status, 0);
  EXPECT_THAT(missed.err, HasSubstr("nothing holds body 'box' up"));
  EXPECT_EQ(read_json("r.json").at("frames").back().at("unsupported"), nlohmann::json::array({"box"}));
  EXPECT_EQ(read_json("r.json").at("frames").back().at("converged"), false);
}

TEST_F(CliRun, WarnsWhenAColliderLagsBehindItsClip) {
  const test::Arm arm;
  directory.write("arm.toml",
                  "time_step = 0.05\nframes = 20" + arm.body("kind = 'collider'\nclip.ease = 0") + R"(
    [[body]]
    name = "post"
    box = { size = [0.2, 0.2, 0.2], cells = [1, 1, 1] }
    position = [0.9, 1.3, 0]
    handle = [{}])");
  EXPECT_THAT(shell("pliant run arm.toml").err, HasSubstr("a collider lags"));
  EXPECT_THAT(shell("pliant run arm.toml --set 'body.post.position=[5, 0, 0]'").err,
              testing::AllOf(HasSubstr("20 frames"), Not(HasSubstr("warning"))));
}

TEST_F(CliRun, SaysHowItScaledAMeshFileAndHowToKeepItsSize) {
  directory.write("small.obj", test::cube_obj(0, 0.2));
  EXPECT_THAT(shell("pliant run small.obj --frames 0").err,
              HasSubstr("scaled it by 5, from 0.2 m to 1 m; to keep its size, set body.small.scale=1"));
  EXPECT_THAT(shell("pliant run small.obj --frames 0 --set body.small.scale=1 --report r.json").err,
              Not(HasSubstr("note")));
  EXPECT_NEAR(read_json("r.json").at("bodies").at(0).at("mass").get<double>(), 8, 1e-9);
}

TEST_F(CliRun, ReportsOnAFileWhoseNameIsNotUtf8) {
  directory.write("w\xFCrfel.obj", test::cube_obj());
  ASSERT_EQ(shell("pliant run w*.obj --frames 1 --report r.json").status, 0);
  EXPECT_EQ(read_json("r.json").at("bodies").at(0).at("name"), "wrfel");
}

TEST_F(CliRun, ReportsTheFramesTakenBeforeAKillOrAHangUp) {
  for (const std::string signal : {"TERM", "HUP"}) {
    const test::Outcome outcome = shell(
        "rm -rf frames r.json; env --default-signal pliant run a.toml --frames 100000 --out frames --report "
        "r.json &\n"
        "timeout 60 sh -c 'until [ -e frames/box_0001.obj ]; do sleep 0.01; done'; kill -" +
        signal + " $!; wait $!");
    EXPECT_EQ(outcome.status, 1);
    const std::size_t frames = read_json("r.json").at("frames").size();
    EXPECT_THAT(outcome.err, HasSubstr("interrupted after " + std::to_string(frames) + " of"));
  }
}

TEST_F(CliRun, OutlivesAHangUpUnderNohup) {
  const test::Outcome outcome = shell(
      "nohup pliant run a.toml --frames 1000 --out frames &\n"
      "timeout 60 sh -c 'until [ -e frames/box_0001.obj ]; do sleep 0.01; done'; kill -HUP $!; wait $!");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(CliRun, KeepsTheOldReportWhenTheNewOneDoesNotFit) {
  directory.write("r.json", "old");
  const test::Outcome outcome = shell("trap '' XFSZ; ulimit -f 1; pliant run a.toml --report r.json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write r.json"));
  EXPECT_EQ(shell("ls; cat r.json").out, "a.toml\nr.json\nold");
}

TEST_F(CliRun, WritesTheReportIntoAPipe) {
  const test::Outcome outcome =
      shell("mkfifo pipe; timeout 60 cat pipe & pliant run a.toml --report pipe; wait");
  EXPECT_EQ(nlohmann::json::parse(outcome.out).at("frames").size(), 3U);
}

TEST_F(CliRun, ListsEveryPresetWithItsSummary) {
  const test::Outcome outcome = shell("pliant scenes");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("drag "));
  for (const Preset& preset : presets()) EXPECT_THAT(outcome.out, HasSubstr(preset.summary + '\n'));
}

TEST_F(CliRun, HelpIsNoError) {
  const test::Outcome outcome = shell("pliant run --help");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("--report"));
}

}  // namespace
}  // namespace pliant
