#include <gmock/gmock.h>

#include "engine/scene/model.hpp"
#include "engine/scene/shape_mesh.hpp"
#include "tests/engine/scene/scene_errors.hpp"

namespace pliant {
namespace {

using test::refusal;
using testing::HasSubstr;
using testing::StartsWith;

/// A valid body on lines 1 to 3, with `lines` added to it.
std::string cow_with(const std::string& lines) { return "[[body]]\nname = 'cow'\nbox = {}\n" + lines; }

TEST(SceneRefusals, NameTheLineTheKeyTheValueAndTheRange) {
  EXPECT_EQ(refusal(cow_with("material = { young = -5 }")),
            "a.toml:4: body.cow.material.young must be a number above 0 and up to 1e+15 (Pa), not -5");
}

TEST(SceneRefusals, ComeBeforeAnyMeshingWhereTheWholeIsTooLarge) {
  const auto refusal_of = [](int count, const std::string& body) {
    std::string text =
        "[[body]]\nsphere = {}\nhandle = [{ region = { min = [7, 7, 7], max = [8, 8, 8] } }]\n";
    for (int i = 1; i < count; ++i) text += "[[body]]\n" + body + "\n";
    try {
      build_model(parse_scene(text, "a.toml"));
    } catch (const InputError& error) {
      return std::string(error.what());
    }
    return std::string();
  };
  // The first body's own fault shows only once it has a mesh.
  EXPECT_THAT(refusal_of(3, "box.cells = [150, 150, 150]"), HasSubstr("handle"));
  EXPECT_THAT(refusal_of(4097, "box = {}"), HasSubstr("4097 bodies"));
  for (const char* body :
       {"box.cells = [150, 150, 150]", "sheet.cells = [3000, 3000]", "creature = {}\ntets = 17000000"})
    EXPECT_THAT(refusal_of(4, body), HasSubstr("over 50000000 tets and triangles"));
}

TEST(SceneRefusals, OfAHandleComeBeforeLaterBodiesAreMeshed) {
  const SceneDescription scene = parse_scene(
      "body = [{ box = {}, handle = [{ region = { min = [7, 7, 7], max = [8, 8, 8] } }] }, "
      "{ box = {}, scale = 1e-300 }]",
      "a.toml");
  EXPECT_THAT([&] { build_model(scene); }, testing::ThrowsMessage<InputError>(HasSubstr("holds no vertex")));
}

TEST(SceneRefusals, KeepPositionsWithinAFloat) {
  EXPECT_THAT(refusal("body = [{ box = {}, kind = 'collider', scale = 1e300 }]"), HasSubstr("scale"));
}

TEST(SceneRefusals, CountACreatureAsTheTetsItGets) {
  const auto made = static_cast<double>(solid_mesh(CreatureShape{}, {}, 1, {}).tets.size());
  EXPECT_NEAR(expected_elements(CreatureShape{}, {}, 1, false), made, 0.3 * made);
}

TEST(SceneRefusals, PointAtBadSyntax) {
  EXPECT_THAT(refusal("\ntime_step = 0,5"), StartsWith("a.toml:2:14: "));
}

TEST(SceneRefusals, SuggestAKeyForAnUnknownOne) {
  EXPECT_EQ(refusal("timestep = 1"), "a.toml:1: unknown key timestep; did you mean \"time_step\"?");
  EXPECT_THAT(refusal("[contact]\nzzz = 1"), HasSubstr("contact.zzz; choose from enabled, dhat, kappa"));
  EXPECT_THAT(refusal(cow_with("young = 1")), HasSubstr("did you mean \"body.cow.material.young\"?"));
  EXPECT_THAT(refusal(cow_with("friction = 1")), HasSubstr("belongs in the table contact"));
  EXPECT_THAT(refusal("[ground]\nframes = 1"), HasSubstr("belongs at the top"));
}

TEST(SceneRefusals, FindAnUnknownKeyInEveryTable) {
  for (const char* lines : {"zzz = 1", "material.zzz = 1", "[ground]\nzzz = 1", "[contact]\nzzz = 1", "[zzz]",
                            "[[body]]\nsphere.zzz = 1", "handle = [{ zzz = 1 }]",
                            "handle = [{ region.zzz = 1 }]", "handle = [{ keys = [{ zzz = 1 }] }]"}) {
    EXPECT_THAT(refusal(cow_with(lines)), testing::ContainsRegex("unknown key .*zzz")) << lines;
  }
}

TEST(SceneRefusals, RejectValuesOfTheWrongKind) {
  for (const std::string line :
       {"frames = 1.5", "frames = '3'", "frames = 99999999999", "time_step = nan", "time_step = inf",
        "time_step = 0", "time_step = true", "coarse = 1", "gravity = 9.81", "gravity = [0, 1]",
        "gravity = [0, 'a', 0]", "beta = 'best'", "contact.dhat = 'small'", "summary = 3", "ground = 0"}) {
    const std::string key = line.substr(0, line.find(' '));
    EXPECT_THAT(refusal(line + '\n' + cow_with("")), StartsWith("a.toml:1: " + key + " must be "));
  }
  EXPECT_THAT(refusal(cow_with("material.poisson = 0.5")), HasSubstr("from 0 to below 0.5"));
  EXPECT_THAT(refusal("[body]\nbox = {}"), HasSubstr("write [[body]]"));
}

TEST(SceneRefusals, WantPbngForEquilibria) {
  EXPECT_THAT(refusal("quasistatic = true\n" + cow_with("")), HasSubstr("needs solver = \"pbng\""));
}

TEST(SceneRefusals, WantBindingsAndStiffnessesOnSolids) {
  EXPECT_THAT(refusal(cow_with("binding = [{ to = 'cow' }]")), HasSubstr("names the body itself"));
  EXPECT_THAT(refusal(cow_with("binding = [{ to = 'cows' }]")), HasSubstr("no body is called that"));
  EXPECT_THAT(refusal(cow_with("binding = [{}]")), HasSubstr("to is missing"));
  EXPECT_THAT(refusal(cow_with("stiffness = [{ young = 1e6 }]")),
              testing::ContainsRegex("a.toml:.*needs a region"));
  EXPECT_THAT(refusal(cow_with("kind = 'collider'\nbinding = [{ to = 'a' }]")),
              HasSubstr("does not apply to a collider"));
}

TEST(SceneRefusals, WantOneShapeForEachOfSomeBodies) {
  EXPECT_THAT(refusal(""), StartsWith("a.toml: the scene has no body"));
  EXPECT_THAT(refusal("[[body]]"), StartsWith("a.toml:1: body.body1 has no shape"));
  EXPECT_THAT(refusal(cow_with("sphere = {}")), HasSubstr("box and sphere; keep one"));
  EXPECT_THAT(refusal("[[body]]\nmesh = 'gone.obj'"), StartsWith("a.toml:2: body.gone.mesh names gone.obj"));
}

TEST(SceneRefusals, WantNamesThatAreUniqueAndStayInTheOutputDirectory) {
  EXPECT_THAT(refusal(cow_with(cow_with(""))), StartsWith("a.toml:5: body.cow.name is taken"));
  EXPECT_THAT(refusal(cow_with("handle = [{ name = 'a' }, { name = 'a' }]")), HasSubstr("a.name is taken"));
  EXPECT_THAT(refusal("[[body]]\nname = '../cow'\nbox = {}"), HasSubstr("without slashes"));
  EXPECT_THAT(refusal("[[body]]\nname = ''\nbox = {}"), HasSubstr("1 to 200 bytes"));
}

TEST(SceneRefusals, WantMotionThatCanBeFollowed) {
  const auto handle = [](const std::string& keys) { return refusal(cow_with("[[body.handle]]\n" + keys)); };
  EXPECT_THAT(handle("keys = [{ time = 2 }, { time = 2 }]"), HasSubstr("keys.2.time is not later"));
  EXPECT_THAT(handle("keys = [{ move = [0, 1, 0] }]"), HasSubstr("keys.1.time is missing"));
  EXPECT_THAT(handle("keys = [{ time = 0, move = [0, 1, 0] }]"), HasSubstr("at rest"));
  EXPECT_THAT(handle("region = { min = [0, 1, 0], max = [1, 0, 1] }"), HasSubstr("min exceeds max"));
  EXPECT_THAT(refusal(cow_with("kind = 'collider'\nvelocity = [1, 0, 0]")), HasSubstr("with a handle"));
}

}  // namespace
}  // namespace pliant
