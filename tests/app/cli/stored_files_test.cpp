// Each folder of tests/stored holds what users of one release may have kept. Its files never change.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/app/cli/program.hpp"

namespace pliant::test {
namespace {

class StoredFiles : public Program {
 protected:
  void take(const char* release) { copy(source_dir() / "tests/stored" / release, directory.path()); }

  /// A checkpoint is refused if its scene is now read otherwise.
  void expect_to_go_on(const char* name) {
    SCOPED_TRACE(name);
    const Outcome outcome =
        shell(fmt::format("pliant run {0}.toml --frames 4 --report fresh.json && "
                          "pliant run {0}.toml --frames 4 --report resumed.json --checkpoint {0}.checkpoint",
                          name));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, testing::HasSubstr("frame 2"));
    const nlohmann::json resumed = read_json("resumed.json").at("frames");
    const nlohmann::json fresh = read_json("fresh.json").at("frames");
    ASSERT_EQ(resumed.size(), 4U);
    const auto energy = [](const nlohmann::json& frame) {
      return frame.at("kinetic_energy").get<double>() + frame.at("elastic_energy").get<double>();
    };
    for (int frame = 0; frame < 4; ++frame)
      EXPECT_NEAR(energy(resumed[frame]) / energy(fresh[frame]), 1, 0.05) << frame;
  }
};

TEST_F(StoredFiles, ScenesAndCheckpointsOfTheFirstReleaseGoOn) {
  take("0.1.0");
  for (const char* name : {"solids", "equilibrium", "cloth", "filled"}) expect_to_go_on(name);
}

TEST_F(StoredFiles, AReplayOfTheFirstReleasePlaysEveryCue) {
  take("0.1.0");
  const Outcome outcome = shell("pliant run play.replay --report report.json");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, testing::Not(testing::HasSubstr("warning")));
  const nlohmann::json last = read_json("report.json").at("frames").back();
  EXPECT_NEAR(last.at("time").get<double>(), 4 * 0.01 + 4 * 0.02, 1e-12);
  EXPECT_EQ(last.at("contact_forces").size(), 3U);
}

}  // namespace
}  // namespace pliant::test
