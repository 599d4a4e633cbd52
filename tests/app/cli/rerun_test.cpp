// A run must not lose, or mix its frames with, what an earlier one or the user has left.
#include <gmock/gmock.h>

#include "tests/app/cli/program.hpp"

namespace pliant {
namespace {

using testing::HasSubstr;
using testing::Not;

class CliRerun : public test::Program {
 protected:
  CliRerun() { directory.write("a.toml", "frames = 3\n[[body]]\nname = 'box'\nbox.cells = [1, 1, 1]\n"); }

  std::string listing(const std::string& folder) { return shell("LC_ALL=C ls " + folder + " | xargs").out; }
};

TEST_F(CliRerun, SetsAsideOneGenerationOfEveryFormat) {
  const std::string run =
      "pliant run a.toml --out o --format obj --format vtu --format pc2 --format usd --frames ";
  EXPECT_THAT(shell(run + "2").err, Not(HasSubstr("note")));
  const std::string whole = listing("o");
  const std::string stage = read("o/scene.usda");
  const std::string cache = read("o/box.pc2");

  EXPECT_THAT(shell(run + "0").err, HasSubstr("moved an earlier run's files to o/previous"));
  EXPECT_EQ(listing("o"), "box.pc2 box_0000.obj box_0000.vtu previous scene.pvd scene.usda\n");
  EXPECT_EQ(listing("o/previous"), whole);
  EXPECT_EQ(read("o/previous/scene.usda"), stage);
  EXPECT_EQ(read("o/previous/box.pc2"), cache);

  ASSERT_EQ(shell(run + "1").status, 0);
  EXPECT_EQ(listing("o/previous"), "box.pc2 box_0000.obj box_0000.vtu scene.pvd scene.usda\n");
}

TEST_F(CliRerun, LeavesOtherBodiesFormatsAndFilesAlone) {
  const std::string others =
      "box.obj box_0001.obj.bak box_0001.vtu box_1.obj box_2024.obj cow_0000.obj scene.usda";
  ASSERT_EQ(shell("mkdir -p o/previous; (cd o; touch " + others + "; cd previous; touch " + others +
                  "); for i in 1 2 3; do pliant run a.toml --out o || exit; done; rm o/box_000?.obj "
                  "o/previous/box_000?.obj")
                .status,
            0);
  EXPECT_EQ(listing("o/previous"), others + "\n");
  EXPECT_EQ(listing("o -I previous"), others + "\n");
}

TEST_F(CliRerun, SetsAsideTheFramesOfABodyThatComesLater) {
  directory.write("a.replay", R"(
    replay_version = 1
    name = "a"
    frames = 4
    scene = "body = [{ name = 'box', box.cells = [1, 1, 1] }]"
    cue = [{ frame = 1, do = "throw", point = [5, 3, 0], velocity = [1, 0, 0], radius = 0.1 }])");
  const std::string run = "pliant run a.replay --out o --format obj --format usd";
  ASSERT_EQ(shell(run + " && " + run + " --frames 2").status, 0);
  EXPECT_FALSE(has("o/thrown-1_0004.obj"));
  EXPECT_TRUE(has("o/previous/thrown-1_0004.obj"));
  EXPECT_TRUE(has("o/previous/scene.usda"));
}

TEST_F(CliRerun, NeverMovesOrRemovesAMeshThatItReads) {
  ASSERT_EQ(
      shell("pliant run a.toml --out o && pliant run a.toml --out o && ln -s o/box_0002.obj link.obj").status,
      0);
  for (const std::string mesh : {"o/box_0002.obj", "o/previous/box_0002.obj", "link.obj"}) {
    directory.write("b.toml", "[[body]]\nname = 'box'\nkind = 'cloth'\nmesh = '" + mesh + "'");
    const test::Outcome outcome = shell("pliant run b.toml --out o --frames 0");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("would replace the mesh " + mesh));
    EXPECT_TRUE(has(mesh));
  }
}

TEST_F(CliRerun, RefusesALinkInPlaceOfTheFolderForEarlierFiles) {
  EXPECT_EQ(shell("pliant run a.toml --out o && ln -s . o/previous && pliant run a.toml --out o").status, 2);
  EXPECT_TRUE(has("o/box_0003.obj"));
}

TEST_F(CliRerun, GoesOnFromACheckpointInPlaceButNeverBack) {
  const std::string run = "pliant run a.toml --checkpoint c --format vtu ";
  ASSERT_EQ(shell(run + "--out o --frames 1 && " + run + "--out o --frames 2").status, 0);
  EXPECT_EQ(listing("o"), "box_0000.vtu box_0001.vtu box_0002.vtu scene.pvd\n");
  EXPECT_THAT(read("o/scene.pvd"), HasSubstr("box_0000.vtu"));

  const test::Outcome back = shell(run + "--out o --frames 1");
  EXPECT_EQ(back.status, 2);
  EXPECT_THAT(back.err, HasSubstr("c is at frame 2, past the 1"));

  ASSERT_EQ(shell(run + "--out elsewhere --frames 2").status, 0);
  EXPECT_THAT(read("elsewhere/scene.pvd"),
              testing::AllOf(HasSubstr("box_0002.vtu"), Not(HasSubstr("box_0001.vtu"))));
}

TEST_F(CliRerun, ThatGoesOnSetsAsideAnotherRunsFrames) {
  const std::string resumed = "pliant run a.toml --checkpoint c --out o --format obj --format pc2 --frames ";
  ASSERT_EQ(shell(resumed + "1 && pliant run a.toml --out o --frames 5 --set 'gravity=[0,5,0]'").status, 0);
  const std::string other = read("o/box_0002.obj");

  EXPECT_THAT(shell(resumed + "2").err, HasSubstr("their frames there start at 1"));
  EXPECT_EQ(read("o/previous/box_0002.obj"), other);
  EXPECT_EQ(listing("o -I '*.pc2'"), "box_0000.obj box_0001.obj box_0002.obj previous\n");
  EXPECT_THAT(shell(resumed + "3").err, Not(HasSubstr("note")));
  ASSERT_EQ(shell("pliant run a.toml --out unbroken --format pc2").status, 0);
  EXPECT_EQ(read("o/box.pc2"), read("unbroken/box.pc2"));
}

TEST_F(CliRerun, ThatCannotGoOnChangesNothing) {
  const std::string other = "pliant run a.toml --checkpoint c --set 'gravity=[0,5,0]' ";
  ASSERT_EQ(shell("pliant run a.toml --out o && cp -a o before && " + other).status, 0);
  EXPECT_EQ(shell(other + "--out o --format obj --format pc2 --frames 5").status, 2);
  EXPECT_EQ(shell("diff -r o before").status, 0);
}

TEST_F(CliRerun, ThatIsCutShortNeverDisplacesAFinishedRun) {
  ASSERT_EQ(shell("pliant run a.toml --out o && cp -a o finished").status, 0);
  for (const std::string signal : {"TERM", "KILL", "TERM"}) {
    shell(
        "rm -f o/box_0009.obj; env --default-signal pliant run a.toml --frames 1000000 --out o &\n"
        "timeout 60 sh -c 'until [ -e o/box_0009.obj ]; do sleep 0.01; done'; kill -" +
        signal + " $!; wait $!");
  }
  EXPECT_THAT(shell("pliant run a.toml --out o").err, HasSubstr("to o/unfinished"));
  EXPECT_EQ(shell("diff -r o/previous finished").status, 0);
  EXPECT_TRUE(has("o/unfinished/box_0009.obj"));
  EXPECT_FALSE(has("o/.box.run"));
}

TEST_F(CliRerun, MovesFilesThatNeedEachOtherTogether) {
  ASSERT_EQ(shell("pliant run a.toml --out o --format pc2 && pliant run a.toml --out o --frames 1").status,
            0);
  EXPECT_EQ(listing("o/previous"), "box.pc2 box_0000.obj\n");
  ASSERT_EQ(shell("pliant run a.toml --out o --format pc2").status, 0);
  EXPECT_EQ(listing("o/previous"), "box_0000.obj box_0001.obj\n");

  const std::string series = "pliant run a.toml --out v --format vtu --frames 1";
  ASSERT_EQ(shell(series + " --set 'body.box.name=a&b' && " + series).status, 0);
  EXPECT_EQ(listing("v/previous"), "a&b_0000.vtu a&b_0001.vtu scene.pvd\n");
}

TEST_F(CliRerun, ThatIsInterruptedOrFailsKeepsTheOlderReport) {
  directory.write("r.json", "old");
  const test::Outcome stopped = shell(
      "env --default-signal pliant run a.toml --frames 1000000 --out o --report r.json &\n"
      "timeout 60 sh -c 'until [ -e o/box_0001.obj ]; do sleep 0.01; done'; kill $!; wait $!");
  EXPECT_THAT(stopped.err, HasSubstr("r-2.json"));
  EXPECT_GE(read_json("r-2.json").at("frames").size(), 1U);

  EXPECT_EQ(shell("mkdir -p blocked/box_0002.obj; pliant run a.toml --out blocked --report r.json").status,
            1);
  EXPECT_EQ(read_json("r-3.json").at("frames").size(), 1U);
  EXPECT_EQ(read("r.json"), "old");
}

TEST_F(CliRerun, ReplacesOnlyJsonWithAReport) {
  directory.write("t.ele", "mine");
  for (const char* command : {"pliant run a.toml --report t.ele", "pliant bench a.toml --json t.ele",
                              "ln -s t.ele link.json; pliant run a.toml --report link.json"}) {
    const test::Outcome outcome = shell(command);
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr("only a .json file is replaced"));
  }
  EXPECT_EQ(read("t.ele"), "mine");
  EXPECT_THAT(shell("pliant run a.toml --report /dev/stdout").out, HasSubstr("\"frames\""));
}

}  // namespace
}  // namespace pliant
