#include <gtest/gtest.h>

#include <Eigen/SparseCore>
#include <numbers>

#include "engine/scene/load_scene.hpp"
#include "engine/solver/pd_cloth/modes.hpp"
#include "engine/solver/pd_cloth/stiffness_matrix.hpp"
#include "engine/user_folders.hpp"
#include "tests/support/pinned_sheet.hpp"

namespace pliant::test {
namespace {

Model sheet(const std::vector<std::string>& overrides = {}, const std::string& more = "") {
  return build_model(parse_scene(std::string(pinned_sheet) + more, "sheet.toml", overrides));
}

TEST(FindModes, TheLowestIsAQuarterWaveFromTheHeldEdge) {
  const auto modes = find_modes(sheet({"body.sheet.sheet.cells=[90, 90]"}));
  const FabricDescription fabric;
  const double expected = fabric.warp / fabric.density * std::pow(std::numbers::pi / 2, 2);
  EXPECT_NEAR(modes->eigenvalues[0], expected, 0.01 * expected);
}

TEST(FindModes, AreOrthonormalInEachFamilyAndZeroWhereHeldOrMissing) {
  const Model model = sheet({}, R"([[body]]
                                   box = { size = [1, 1, 1], cells = [2, 2, 2] }
                                   position = [0, 2, 0]
                                   [[body]]
                                   kind = "collider"
                                   box = { size = [1, 1, 1], cells = [1, 1, 1] }
                                   position = [0, -2, 0]
                                   handle = [{}]
                                   [[body]]
                                   box = { size = [1, 1, 1], cells = [1, 1, 1] }
                                   position = [0, 4, 0]
                                   handle = [{ axes = "y" }])");
  const Layout layout = lay_out(model, model.positions());
  const SparseRows rows = stiffness_matrix(model, layout);
  const int size = layout.soft_vertices();
  const Eigen::Map<const Eigen::SparseMatrix<double>> stiffness(
      size, size, std::ssize(rows.values), rows.starts.data(), rows.columns.data(), rows.values.data());
  const auto modes = find_modes(model);
  ASSERT_EQ(modes->shapes.size(), size * Modes::count);
  ASSERT_EQ(modes->eigenvalues.size(), 3 * Modes::count);
  const Eigen::MatrixXd shapes =
      Eigen::MatrixXf::Map(modes->shapes.data(), size, Modes::count).cast<double>();

  for (const int vertex : model.handles[0].vertices) EXPECT_TRUE(shapes.row(layout.place[vertex]).isZero(0));
  const std::array bodies{0, 1, 3};
  const std::array found{Modes::count, 27, 0};
  for (std::size_t family = 0; family < 3; ++family) {
    const Range vertices = layout.bodies[bodies[family]].vertices;
    Eigen::MatrixXd own = Eigen::MatrixXd::Zero(size, Modes::count);
    own.middleRows(vertices.begin, vertices.end - vertices.begin) =
        shapes.middleRows(vertices.begin, vertices.end - vertices.begin);
    Eigen::MatrixXd masses =
        own.transpose() * Eigen::VectorXd::Map(layout.masses.data(), size).asDiagonal() * own;
    masses.diagonal().head(found[family]).array() -= 1;
    EXPECT_LE(masses.cwiseAbs().maxCoeff(), 1e-5) << family;

    const Eigen::VectorXd values =
        Eigen::VectorXf::Map(&modes->eigenvalues[family * Modes::count], Modes::count).cast<double>();
    Eigen::MatrixXd stiffnesses = own.transpose() * (stiffness * own);
    stiffnesses.diagonal() -= values;
    EXPECT_LE(stiffnesses.cwiseAbs().maxCoeff(), 1e-5 * values.maxCoeff()) << family;
  }
}

TEST(FindModes, CachedAndFreshHaveTheSameBits) {
  namespace fs = std::filesystem;
  const fs::path directory = cache_folder();
  const auto files = [&] { return std::distance(fs::directory_iterator(directory), {}); };
  const std::string fine = "body.sheet.sheet.cells=[50, 50]";
  const Model model = sheet({fine});
  find_modes(model, {}, 2);
  const auto stored = files();
  const auto cached = find_modes(model);
  find_modes(sheet({fine, "time_step=0.1"}));
  EXPECT_EQ(files(), stored);
  find_modes(sheet({fine, "body.sheet.material.density=0.3"}));
  find_modes(sheet({fine, "body.sheet.material.bend=1e-4"}));
  find_modes(sheet({fine}, "[[body.handle]]\nregion = { min = [0.499, -1, -1], max = [1, 1, 1] }"));
  EXPECT_EQ(files(), stored + 3);

  for (const auto& file : fs::directory_iterator(directory)) resize_file(file, 100);
  const auto fresh = find_modes(model, {}, 1);
  EXPECT_EQ(cached->shapes, fresh->shapes);
  EXPECT_EQ(cached->eigenvalues, fresh->eigenvalues);
}

TEST(FindModes, GivesNothingOnceAskedToStop) {
  std::stop_source source;
  source.request_stop();
  EXPECT_EQ(find_modes(sheet(), source.get_token()), nullptr);
}

}  // namespace
}  // namespace pliant::test
