// Filming what is played.
#include <cstdlib>

#include "app/viewer/recorder.hpp"
#include "tests/app/player/player_fixture.hpp"

namespace pliant::test {
namespace {

/// Its ffmpeg writes a little of take.mp4's draft, and fails.
class FailingFfmpeg : public PlayerTest {
 protected:
  FailingFfmpeg() {
    permissions(folder.write("ffmpeg", "#!/bin/sh\necho frames > \"${0%/*}/take.mp4.partial\"\nexit 1"),
                std::filesystem::perms::owner_all);
    setenv("PATH", folder.path().c_str(), 1);
  }
  ~FailingFfmpeg() override { setenv("PATH", search_path_.c_str(), 1); }

 private:
  std::string search_path_ = std::getenv("PATH");
};

TEST_F(FailingFfmpeg, TheMessageSaysWhereTheFramesSoFarAre) {
  Messages messages;
  Recorder recorder(*player, messages);
  recorder.options.name = folder.path() / "take";
  recorder.toggle();
  ASSERT_TRUE(eventually([&] {
    recorder.add_time(0.1);
    recorder.capture({16, 16}, [](glm::ivec2 size, bool /*panels*/) {
      return Image{size, std::vector<std::uint8_t>(4L * size.x * size.y)};
    });
    recorder.collect();
    return !recorder.recording() && !recorder.finishing();
  }));
  const std::filesystem::path kept = folder.path() / "take-unfinished.mp4";
  EXPECT_EQ(read_text(kept), "frames\n");
  EXPECT_THAT(messages.error, testing::HasSubstr(kept.string()));
}

}  // namespace
}  // namespace pliant::test
