// The video writer, alone and through the program. ffprobe and ffmpeg judge the files.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <glm/vec3.hpp>

#include "app/video/video_writer.hpp"
#include "engine/error.hpp"
#include "tests/app/cli/program.hpp"

namespace pliant {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Image filled(glm::ivec2 size, glm::ivec3 colour) {
  Image image{size, std::vector<std::uint8_t>(4L * size.x * size.y)};
  for (std::size_t byte = 0; byte < image.pixels.size(); ++byte)
    image.pixels[byte] = byte % 4 < 3 ? colour[static_cast<int>(byte % 4)] : 0;
  return image;
}

class Video : public test::Program {
 protected:
  Video() {
    directory.write("box.toml",
                    "time_step = 0.05\n[ground]\n[[body]]\nbox.cells = [1, 1, 1]\nposition = [0, 2, 0]");
  }

  [[nodiscard]] std::filesystem::path path(const std::string& name) const { return directory.path() / name; }

  /// Returns its one stream.
  nlohmann::json expect_video(const std::string& name, glm::ivec2 size, double seconds) {
    SCOPED_TRACE(name);
    const test::Outcome probe =
        shell("ffprobe -v error -count_frames -show_streams -show_format -of json 'file:" + name + "'");
    EXPECT_EQ(probe.err, "");
    const auto found = nlohmann::json::parse(probe.out);
    const auto& stream = found.at("streams").at(0);
    EXPECT_EQ(glm::ivec2(int(stream["width"]), int(stream["height"])), size);
    EXPECT_NEAR(std::stod(std::string(found["format"]["duration"])), seconds, 0.011);
    return stream;
  }

  /// The mean of each frame.
  std::vector<glm::ivec3> colours_of(const std::string& name) {
    const std::string bytes =
        shell("ffmpeg -v error -i 'file:" + name +
              "' -vf scale=1:1:flags=area+accurate_rnd+full_chroma_int -pix_fmt rgb24 -f rawvideo -")
            .out;
    std::vector<glm::ivec3> colours;
    for (std::size_t i = 0; i < bytes.size(); i += 3)
      colours.emplace_back(glm::vec<3, std::uint8_t>(bytes[i], bytes[i + 1], bytes[i + 2]));
    return colours;
  }
};

TEST_F(Video, EveryFormatKeepsSizeTimeAndColourUnderAnAwkwardName) {
  const glm::ivec3 coral(242, 115, 92);
  for (const std::string name : {"-a b:%d.MP4", "-a b:%d.webm", "-a b:%d.gif"}) {
    {
      VideoWriter writer(path(name), {65, 37}, 0.01);
      for (int step = 0; step <= 50; ++step) writer.add(filled({65, 37}, coral), 0.01 * step);
      EXPECT_DOUBLE_EQ(writer.duration(), 0.5);
      EXPECT_FALSE(has(name));
    }  // As when a window closes.
    const auto stream =
        expect_video(name, name.ends_with("MP4") ? glm::ivec2(64, 36) : glm::ivec2(65, 37), 0.5);
    EXPECT_EQ(stream["nb_read_frames"], "25");
    EXPECT_EQ(stream.value("color_space", "none"), name.ends_with("gif") ? "none" : "bt709");
    const glm::ivec3 colour = colours_of(name).at(10);
    for (int channel = 0; channel < 3; ++channel) EXPECT_NEAR(colour[channel], coral[channel], 3) << name;
  }
  EXPECT_EQ(shell("ls | wc -l").out, "4\n");
  const std::string mp4 = read("-a b:%d.MP4");
  EXPECT_LT(mp4.find("moov"), mp4.find("mdat"));
}

TEST_F(Video, KeepsToSimulatedSpeedWhenTheStepChanges) {
  VideoWriter writer(path("a.mp4"), {16, 16}, 1.0 / 120);
  int pictures = 0;
  for (int step = 0; step <= 120; ++step) {
    if (!writer.wants(step / 120.0)) continue;
    writer.add(filled({16, 16}, glm::ivec3(0)), step / 120.0);
    ++pictures;
  }
  EXPECT_EQ(pictures, 1 + 60);  // The first is a spare, for a video that would otherwise be empty.
  for (int step = 1; step <= 4; ++step) writer.add(filled({16, 16}, glm::ivec3(255)), 1 + 0.25 * step);
  writer.finish();
  EXPECT_EQ(expect_video("a.mp4", {16, 16}, 2)["r_frame_rate"], "60/1");
  const std::vector<glm::ivec3> colours = colours_of("a.mp4");
  EXPECT_LT(colours.at(59).x, 10);
  EXPECT_GT(colours.at(60).x, 245);
}

TEST_F(Video, AnyTimeStepPlaysAtSimulatedSpeed) {
  for (const auto& [name, time_step, steps] :
       {std::tuple("long.mp4", 1.0, 3), {"sixtieth.gif", 1.0 / 60, 72}, {"short.webm", 1e-4, 5000}}) {
    VideoWriter writer(path(name), {2, 2}, time_step);
    for (int step = 0; step <= steps; ++step) writer.add(filled({2, 2}, glm::ivec3(step)), time_step * step);
    writer.finish();
    const int frames =
        std::stoi(std::string(expect_video(name, {2, 2}, time_step * steps)["nb_read_frames"]));
    EXPECT_GE(frames, 20 * time_step * steps);
    EXPECT_LE(frames, 60 * time_step * steps);
  }
}

TEST_F(Video, SaysThatTheDiskIsFull) {
  for (const std::string name : {"a.mp4", "a.webm", "a.gif"}) {
    std::filesystem::create_symlink("/dev/full", path(name));
    const auto record = [&] {
      VideoWriter writer(path(name), {320, 200}, 0.02);
      for (int step = 0; step < 10; ++step) writer.add(filled({320, 200}, glm::ivec3(step)), 0.02 * step);
      writer.finish();
    };
    EXPECT_THAT(record, ThrowsMessage<std::runtime_error>(HasSubstr(name + ": the disk is full")));
  }
  EXPECT_THROW(VideoWriter(path("box.toml/a.mp4"), {16, 16}, 0.02), InputError);
}

TEST_F(Video, WithoutFfmpegTheOldFileStaysAlone) {
  directory.write("a.mp4", "old");
  const test::Outcome outcome =
      shell(fmt::format("PATH=/nowhere '{}' run box.toml --video a.mp4", test::program_path().string()));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("ffmpeg program is not on the PATH"));
  EXPECT_EQ(shell("ls; cat a.mp4").out, "a.mp4\nbox.toml\nold");
}

TEST_F(Video, RunningOutOfRoomLeavesTheOldFileAndTheFramesSoFar) {
  for (const std::string name : {"a.mp4", "a.webm", "a.gif"}) {
    directory.write(name, "old");
    const test::Outcome outcome = shell(
        "ulimit -f 40; MESA_SHADER_CACHE_DISABLE=true pliant run box.toml --frames 100000 --size 32x18 "
        "--video " +
        name);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("size limit"));
    EXPECT_THAT(outcome.err, HasSubstr("/a-unfinished.mp4"));
    EXPECT_EQ(read(name), "old");
    EXPECT_GT(colours_of("a-unfinished.mp4").size(), 10U);
    EXPECT_EQ(shell("rm a-unfinished.mp4 " + name + "; ls").out, "box.toml\n");
  }
}

TEST_F(Video, RunFilmsWithNoDisplay) {
  const test::Outcome outcome =
      shell("pliant run box.toml --frames 10 --size 161x91 --video=-a.webm --image b/c.png");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  expect_video("-a.webm", {161, 91}, 0.5);
  EXPECT_EQ(shell("ffprobe -v error -show_entries stream=width,height -of csv=p=0 b/c.png").out, "161,91\n");
  const glm::ivec3 with_box = colours_of("b/c.png").at(0);
  shell(
      "pliant run box.toml --frames 10 --size 161x91 --image away.png --set "
      "'camera={eye=[0,2,5],target=[0,2,9]}'");
  const glm::ivec3 without = colours_of("away.png").at(0);
  EXPECT_GT(with_box.x - with_box.z, without.x - without.z + 3);
}

TEST_F(Video, CtrlCInTheTerminalLeavesAPlayableFile) {
  // A terminal signals the whole process group.
  const test::Outcome outcome = shell(
      "setsid pliant run box.toml --frames 100000 --size 64x36 --video a.mp4 --out frames --report r.json &\n"
      "for i in $(seq 600); do [ -e frames/*_0010.obj ] || sleep 0.05; done; kill -INT -$!; wait $!");
  EXPECT_THAT(outcome.err, HasSubstr("interrupted"));
  expect_video("a.mp4", {64, 36}, read_json("r.json")["frames"].back()["time"]);
}

TEST_F(Video, AnInterruptedOrKilledRunReplacesNoOlderVideo) {
  directory.write("a.mp4", "old");
  const auto film_until = [&](const std::string& signal) {
    return shell(
        "rm -rf frames; pliant run box.toml --frames 100000 --size 640x360 --video a.mp4 --out frames &\n"
        "for i in $(seq 600); do [ -e frames/*_0010.obj ] || sleep 0.05; done; kill -" +
        signal +
        " $!; wait $!\n"
        "for i in $(seq 600); do ! grep -qs \"$PWD/a[.]mp4\" /proc/[0-9]*/cmdline || sleep 0.05; done");
  };
  film_until("KILL");
  EXPECT_THAT(film_until("TERM").err, HasSubstr("a-unfinished.mp4"));
  EXPECT_EQ(read("a.mp4"), "old");
  EXPECT_GE(colours_of("a-unfinished.mp4").size(), 8U);
  EXPECT_GE(colours_of("a-2.mp4").size(), 8U);
}

TEST_F(Video, ThePlainCommandFilmsUnderANewName) {
  directory.write("box.mp4", "old");
  const test::Outcome outcome = shell("pliant box.toml --set frames=2");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("/box-2.mp4"));
  expect_video("box-2.mp4", {1280, 720}, 0.1);
  EXPECT_EQ(read("box.mp4"), "old");
}

TEST_F(Video, OnlyFilmingNeedsEgl) {
  directory.write("libEGL.so.1", "not a library");
  EXPECT_EQ(shell("LD_LIBRARY_PATH=. pliant run box.toml --frames 1").status, 0);
  for (const std::string setting : {"LD_LIBRARY_PATH=.", "__EGL_VENDOR_LIBRARY_DIRS=/nowhere"}) {
    const test::Outcome outcome = shell(setting + " pliant run box.toml --frames 1 --image a.png");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("apt install libegl1"));
  }
}

}  // namespace
}  // namespace pliant
