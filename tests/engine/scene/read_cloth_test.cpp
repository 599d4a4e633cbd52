#include <gmock/gmock.h>

#include <tuple>

#include "engine/scene/fabrics.hpp"
#include "engine/scene/parameters.hpp"
#include "tests/engine/scene/scene_errors.hpp"
#include "tests/support/paths.hpp"

namespace pliant {
namespace {

using test::refusal;
using testing::AllOf;
using testing::HasSubstr;

std::string sheet_with(const std::string& lines) { return "[[body]]\nname = 'flag'\nsheet = {}\n" + lines; }

auto values(const FabricDescription& f) {
  return std::tuple(f.warp, f.weft, f.shear, f.bend, f.density, f.strain_limit);
}

auto fabric_of(const std::string& keys) {
  return values(parse_scene(sheet_with("material = {" + keys + "}"), "a.toml").bodies[0].fabric);
}

TEST(ReadCloth, ASheetIsClothAndChoosesItsSolverAndSolids) {
  const SceneDescription scene = parse_scene(sheet_with("[[body]]\nbox = {}"), "a.toml");
  EXPECT_EQ(scene.bodies[0].kind, BodyKind::cloth);
  EXPECT_EQ(scene.bodies[1].material.model, MaterialModel::arap);
  EXPECT_EQ(scene.settings, (Settings{.solver = SolverKind::pd_cloth, .contact = {}}));
}

TEST(ReadCloth, PlainClothHasTheDocumentedDefaults) {
  const FabricDescription plain;
  EXPECT_EQ(fabric_of(""), values(plain));
  EXPECT_EQ(std::stod(std::string(parameter("body.material.stretch").default_value)), plain.warp);
  EXPECT_EQ(std::stod(std::string(parameter("body.material.bend").default_value)), plain.bend);
}

TEST(ReadCloth, ParticularKeysOverrideGeneralOnes) {
  EXPECT_EQ(fabric_of("stretch = 50, bend = 0, density = 1"), values({50, 50, 50, 0, 1, {}}));
  EXPECT_EQ(fabric_of("stretch = 50, weft = 20"), values({50, 20, 20, 1e-5, 0.2, {}}));
  EXPECT_EQ(fabric_of("stretch = 50, shear = 5, strain_limit = 0.3"), values({50, 50, 5, 1e-5, 0.2, 0.3}));
  FabricDescription heavy_cotton = fabrics[1];
  heavy_cotton.density = 1;
  EXPECT_EQ(fabric_of("fabric = 'cotton', density = 1"), values(heavy_cotton));
}

TEST(ReadCloth, EveryFabricIsReadAsListed) {
  for (std::size_t i = 0; i < fabrics.size(); ++i)
    EXPECT_EQ(fabric_of("fabric = '" + std::string(fabric_names[i]) + "'"), values(fabrics[i]));
}

TEST(ReadCloth, ReadsAirPressureAndTheSolversSettings) {
  const SceneDescription scene =
      parse_scene("residual_forwarding = 1.5\nlocal_global = true\nfused_sweeps = 2\nwarm_start = true\n" +
                      sheet_with("pressure = 30"),
                  "a.toml", {"air.wind=[1, 2, 3]"});
  EXPECT_EQ(scene.settings.residual_forwarding, 1.5);
  EXPECT_TRUE(scene.settings.local_global && scene.settings.warm_start);
  EXPECT_EQ(scene.settings.fused_sweeps, 2);
  EXPECT_EQ(scene.settings.air, (AirSettings{.density = 1.2, .wind = {1, 2, 3}}));
  EXPECT_EQ(scene.bodies[0].pressure, 30);
}

TEST(ReadCloth, AMeshFileAsTheSceneMayBeCloth) {
  test::TempDir directory;
  const auto path = directory.write("rag.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
  const SceneDescription scene = load_scene(path, {"body.rag.kind=cloth", "body.rag.material.fabric=silk"});
  EXPECT_EQ(scene.settings.solver, SolverKind::pd_cloth);
  EXPECT_GT(scene.bodies[0].position.y, 0);
}

TEST(ReadCloth, AFlatMeshFileTakesTheKeysOfClothUnderAnyName) {
  test::TempDir directory;
  const std::string flat = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n";
  EXPECT_EQ(load_scene(directory.write("rag.obj", flat), {"body.rag.pressure=3"}).bodies[0].pressure, 3);
  EXPECT_EQ(load_scene(directory.write("a=b.obj", flat)).bodies[0].kind, BodyKind::cloth);
}

TEST(ClothRefusals, GiveTheReasonForASolverOrAModel) {
  for (const std::string solver : {"pncg", "pbng"}) {
    EXPECT_THAT(refusal(sheet_with(""), {"solver=" + solver}),
                AllOf(HasSubstr("'flag' is cloth"), HasSubstr("pd-cloth")));
  }
  EXPECT_THAT(refusal(sheet_with("[[body]]\nbox = {}\nmaterial.model = 'corotated'")),
              HasSubstr("a.toml:6: body.body2.material.model must be \"arap\""));
  EXPECT_THAT(refusal(sheet_with(""), {"quasistatic=true"}), HasSubstr("needs solver = \"pbng\""));
}

TEST(ClothRefusals, NameKeysOfAnotherKindOfBody) {
  for (const char* line :
       {"material.young = 1e5", "material.poisson = 0", "material.model = 'arap'", "stiffness = [{}]"})
    EXPECT_THAT(refusal(sheet_with(line)), HasSubstr("is for solids")) << line;
  for (const std::string line :
       {"material.stretch = 1", "material.fabric = 'silk'", "pressure = 1", "seam = [{}]"})
    EXPECT_THAT(refusal("[[body]]\nbox = {}\n" + line), HasSubstr("is for cloth")) << line;
  EXPECT_THAT(refusal(sheet_with("tets = 9")), HasSubstr("keeps its own triangles"));
  EXPECT_THAT(refusal(sheet_with("kind = 'solid'")), HasSubstr("no inside"));
  EXPECT_THAT(refusal("[air]\n[[body]]\nbox = {}"), HasSubstr("acts only on cloth"));
}

TEST(ClothRefusals, RejectImpossibleValues) {
  EXPECT_THAT(refusal(sheet_with("material = { weft = 10, shear = 11 }")),
              HasSubstr("warp and weft, 10 N/m"));
  EXPECT_THAT(refusal(sheet_with("material.fabric = 'wool'")), HasSubstr("\"silk\", \"cotton\""));
  EXPECT_THAT(refusal("[[body]]\nsheet.size = [1, 1, 1]"), HasSubstr("a list of two numbers"));
  EXPECT_THAT(refusal("[[body]]\nsheet.cells = [1, 1.5]"), HasSubstr("two whole numbers"));
  EXPECT_THAT(refusal("[[body]]\nknot.width = 0.1"), HasSubstr("at most 0.06"));
  EXPECT_THAT(refusal("[[body]]\nknot.length = 0.4"), HasSubstr("at least 0.45"));
  EXPECT_THAT(refusal(sheet_with("[air]\nspeed = 1")), HasSubstr("unknown key air.speed"));
}

}  // namespace
}  // namespace pliant
