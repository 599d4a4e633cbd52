#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdint>

#include "engine/output_files.hpp"
#include "tests/app/cli/program.hpp"

namespace pliant {
namespace {

using testing::HasSubstr;

class CliLimits : public test::Program {
 protected:
  /// In far less memory and processor time than the input would take to load.
  void expect_refused(const std::string& file, const std::string& cause) {
    const test::Outcome outcome =
        shell("ulimit -v 600000; ulimit -t 3; pliant run --threads 1 --device cpu " + file);
    EXPECT_EQ(outcome.status, 2) << file;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }

  /// The zeros after `start` take no room on the disk.
  void write_padded(const std::string& name, const std::string& start, std::uintmax_t size) {
    resize_file(directory.write(name, start), size);
  }

  static std::string repeated(int count, const std::string& text) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
  }
};

TEST_F(CliLimits, TooManyTrianglesInAFile) {
  const std::uint32_t facets = 0x01313131;  // No byte is zero.
  write_padded("a.stl", fmt::format("{:80}{}", "solid", raw_bytes(std::span(&facets, 1))),
               84 + 50UL * facets);
  write_padded("a.ply", "ply\nformat binary_little_endian 1.0\nelement face 20000001\n", 80'000'000);
  write_padded("a.off", "OFF\n3 20000001 0\n", 80'000'000);
  directory.write("a.obj", repeated(20'000'001, "\nf 1 2 3"));
  expect_refused("a.stl", fmt::format("a.stl: it has {} triangles", facets));
  for (const std::string file : {"a.ply", "a.off", "a.obj"})
    expect_refused(file, file + ": it has 20000001 triangles");
}

TEST_F(CliLimits, AFileThatDoesNotFitInMemoryIsNotReadInPart) {
  write_padded("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n#", 1'000'000'000);
  const test::Outcome outcome =
      shell("ulimit -v 600000; pliant run a.obj --threads 1 --device cpu --frames 0");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("memory"));
}

TEST_F(CliLimits, TooManyElementsOrBodies) {
  const std::string in_all = "over 50000000 tets and triangles";
  for (const auto& [scene, cause] : std::vector<std::pair<std::string, std::string>>{
           {repeated(100, "[[body]]\ncylinder = { radius = 1e-3, length = 100 }\n"), in_all},
           {"detail = 0.01\n" + repeated(1100, "[[body]]\nbox.cells = [10000, 10000, 1]\n"), in_all},
           {"[[body]]\nbox.cells = [150, 150, 150]\n[[body]]\nbox.cells = [1000, 1000, 1000]",
            "body 'body2': it would have 5e+09 tets"},
           {"[[body]]\ncylinder = { radius = 1e-3, length = 1000, strands = 1000, spread = 10 }",
            "body 'body1': it would have"},
           {repeated(50'000, "[[body]]\nbox.cells = [1, 1, 1]\n"), "50000 bodies"}}) {
    directory.write("a.toml", scene);
    expect_refused("a.toml", cause);
  }
}

}  // namespace
}  // namespace pliant
