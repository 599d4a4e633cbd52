#include <gmock/gmock.h>

#include <algorithm>

#include "tests/app/cli/program.hpp"

namespace pliant {
namespace {

using testing::HasSubstr;

class CliErrors : public test::Program {
 protected:
  CliErrors() { directory.write("box.toml", "[[body]]\nname = 'box'\nbox.cells = [1, 1, 1]\n"); }

  /// The program must say one line, which holds each of `words`.
  void expect_failure(int status, const std::string& arguments, const std::vector<std::string>& words) {
    const test::Outcome outcome = shell("pliant " + arguments);
    SCOPED_TRACE("pliant " + arguments + "\n" + outcome.err);
    EXPECT_EQ(outcome.status, status);
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
    for (const std::string& word : words) EXPECT_THAT(outcome.err, HasSubstr(word));
  }
};

TEST_F(CliErrors, MissingFile) {
  expect_failure(2, "run gone.toml --out frames", {"gone.toml", "no such file"});
  expect_failure(2, "gone.obj", {"gone.obj", "no such file"});
  EXPECT_FALSE(has("frames"));
}

TEST_F(CliErrors, UnknownKey) {
  directory.write("typo.toml", "[[body]]\nbox = {}\npositon = [0, 1, 0]\n");
  expect_failure(2, "run typo.toml", {"typo.toml:3", "positon", "did you mean \"position\"?"});
}

TEST_F(CliErrors, NegativeStiffness) {
  expect_failure(2, "run box.toml --set body.box.material.young=-1", {"material.young", "above 0", "not -1"});
}

TEST_F(CliErrors, MeshWithoutAnInside) {
  directory.write("flat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  expect_failure(2, "mesh flat.obj --out flat.msh", {"flat.obj", "no inside"});
  expect_failure(2, "mesh flat.obj --out flat.vtk", {".msh"});
  expect_failure(2, "mesh absent.obj --out flat.msh", {"absent.obj", "no such file"});
}

TEST_F(CliErrors, BodyThatStartsInTheGround) {
  expect_failure(2, "run box.toml --set ground.height=0", {"box", "ground"});
}

TEST_F(CliErrors, BadArguments) {
  expect_failure(2, "run", {"SCENE", "pliant run --help"});
  expect_failure(2, "run box.toml --fast", {"--fast"});
  expect_failure(2, "run box.toml --frames -1", {"--frames", "whole number"});
  expect_failure(2, "run box.toml --threads 0", {"--threads", "from 1"});
  expect_failure(2, "run box.toml --device gpu", {"--device", "cuda"});
  expect_failure(2, "run box.toml --out frames --format stl", {"--format", "obj"});
  expect_failure(2, "run box.toml --out ''", {"--out", "empty"});
  expect_failure(2, "box.toml scenes", {"SCENE"});
}

TEST_F(CliErrors, OutputThatCannotBeWritten) {
  expect_failure(2, "run box.toml --out box.toml", {"--out box.toml", "cannot write"});
  expect_failure(2, "run box.toml --report box.toml/report.json", {"--report", "cannot write"});
  expect_failure(2, "run box.toml --report .", {"--report", "directory"});
}

TEST_F(CliErrors, Pictures) {
  expect_failure(2, "run drag --video a.avi", {"a.avi", ".webm"});
  expect_failure(2, "run drag --image a.jpg", {"a.jpg", ".png"});
  expect_failure(2, "run drag --image a.png --size 640", {"--size", "WxH"});
  expect_failure(2, "run drag --image a.png --size 640x480x3", {"--size", "WxH"});
  expect_failure(2, "run drag --video a.mp4 --size 4097x100", {"4097x100", "4096"});
  expect_failure(2, "run drag --video a.mp4 --size 0x100", {"0x100"});
  expect_failure(2, "run drag --image a.png --paint heat", {"--paint", "strain"});
  expect_failure(2, "run drag --image a.png --paint-max nan", {"--paint-max", "positive"});
  expect_failure(2, "run drag --size 640x480", {"--video", "--image"});
}

TEST_F(CliErrors, NoGpu) { expect_failure(1, "run box.toml --device cuda", {"--device cpu"}); }

}  // namespace
}  // namespace pliant
