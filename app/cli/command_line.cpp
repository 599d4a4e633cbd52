// The only file that includes CLI11, which is slow to compile. A new command takes a function in
// commands.hpp and an `add_…` function here.
#include "app/cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>

#include "app/cli/commands.hpp"
#include "app/cli/film_arguments.hpp"
#include "engine/error.hpp"
#include "engine/import/words.hpp"
#include "engine/scene/parameters.hpp"

namespace pliant {
namespace {

constexpr int max_threads = 1024;
constexpr const char* scene_help = "A preset's name, a .toml file, a mesh file or a .replay file";

/// Commands share these, so an option means the same before a command's name as after it.
struct Invocation {
  SceneOptions scene;
  DeviceOptions device;
  RunOptions run;
  MeshOptions mesh;
  BenchOptions bench;
  int status = 0;
};

/// Also drops leading zeros, which CLI11 would take for octal.
CLI::Validator whole_number(int min, int max) {
  const auto normalise = [=](std::string& text) {
    const std::optional<int> value = parse_number<int>(text);
    if (!value || *value < min || *value > max) {
      return fmt::format("must be a whole number from {} to {}, not \"{}\"", min, max, text);
    }
    text = std::to_string(*value);
    return std::string();
  };
  return {normalise, ""};
}

/// An unset shell variable must not pass for "write nothing".
std::string refuse_empty(const std::string& path) { return path.empty() ? "the path is empty" : ""; }

void add_overrides(CLI::App& command, SceneOptions& scene) {
  command.add_option("--set")
      ->description("Change a scene key, as in body.cow.material.young=1e6; repeatable")
      ->type_name("KEY=VALUE")
      ->take_all()
      ->each([&](const std::string& assignment) { scene.overrides.push_back(assignment); });
}

void add_device_options(CLI::App& command, DeviceOptions& device) {
  command.add_option("--device", device.kind, "auto, the default, takes a GPU where there is one")
      ->type_name("DEVICE")
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}));
  command.add_option("--threads", device.threads, "CPU threads; by default one for each core")
      ->type_name("N")
      ->transform(whole_number(1, max_threads));
}

/// Options that shape pictures are refused where none is made.
void add_film_options(CLI::App& run, FilmOptions& film) {
  CLI::App& files = *run.add_option_group("Filming");
  CLI::App& looks = *run.add_option_group("Pictures");
  const auto add = [](CLI::App& group, const char* name, const char* type, const std::string& help,
                      const std::function<void(const std::string&)>& read) {
    return group.add_option_function<std::string>(name, read, help)->type_name(type);
  };
  add(files, "--video", "FILE", "Write an .mp4, .webm or .gif that plays at simulated speed",
      [&](const std::string& file) { film.video = video_argument(file); });
  add(files, "--image", "FILE.png", "Write a picture of the last frame",
      [&](const std::string& file) { film.image = image_argument(file); });
  add(looks, "--size", "WxH", fmt::format("In pixels; by default {}x{}", film.size.x, film.size.y),
      [&](const std::string& size) { film.size = size_argument(size); });
  static const std::map<std::string, Paint> paints{{"body", Paint::body},
                                                   {"strain", Paint::strain},
                                                   {"stress", Paint::stress},
                                                   {"colours", Paint::sweep_colours}};
  add(looks, "--paint", "PAINT", "What colours the bodies; `colours` are those of PBNG's sweeps",
      [&](const std::string& name) { film.look.paint = paints.at(name); })
      ->check(CLI::IsMember(paints));
  add(looks, "--paint-max", "VALUE", "The strain or stress at the top of the colour scale",
      [&](const std::string& value) { film.legend_high = paint_max_argument(value); });
  add(looks, "--cut", "AXIS", "Leave out the half of each solid that is higher along this axis",
      [&](const std::string& axis) { film.look.cut = Cut{.axis = axis[0] - 'x'}; })
      ->check(CLI::IsMember({"x", "y", "z"}));
  looks.add_flag("--wireframe", film.look.wireframe, "Show the triangles' edges");
  looks.add_flag("--contacts", film.look.contacts, "Show where surfaces are pushed apart");
  looks.callback([&] {
    if (looks.count_all() > 0 && files.count_all() == 0)
      throw InputError("options for pictures need --video FILE or --image FILE.png");
  });
}

void add_run(CLI::App& app, Invocation& call) {
  CLI::App& run = *app.add_subcommand("run", "Simulate without a window");
  run.add_option("SCENE", call.scene.scene, scene_help)->type_name("")->required();
  run.add_option("--frames", call.run.frames, "Frames to simulate; by default the scene's own number")
      ->type_name("N")
      ->transform(whole_number(0, static_cast<int>(parameter("frames").range.max)));
  CLI::Option* out = run.add_option("--out", call.run.out, "Write each frame's geometry")
                         ->type_name("DIR")
                         ->check(refuse_empty);
  run.add_option("--format")
      ->description("Of the geometry; repeatable, and by default obj")
      ->type_name("FORMAT")
      ->take_all()
      ->check(CLI::IsMember(std::vector<std::string>(format_names.begin(), format_names.end())))
      ->each([&](const std::string& name) {
        call.run.formats.insert(
            static_cast<Format>(std::ranges::find(format_names, name) - format_names.begin()));
      })
      ->needs(out);
  CLI::Option* checkpoint = run.add_option("--checkpoint", call.run.checkpoint,
                                           "Save the run now and then, and go on from this file if it exists")
                                ->type_name("FILE")
                                ->check(refuse_empty);
  run.add_option("--checkpoint-every", call.run.checkpoint_seconds,
                 "Seconds between checkpoints; by default 60")
      ->type_name("N")
      ->transform(whole_number(0, 1'000'000))
      ->needs(checkpoint);
  run.add_option("--report", call.run.report, "Write each frame's timing, energies and forces")
      ->type_name("FILE.json")
      ->check(refuse_empty);
  add_film_options(run, call.run.film);
  add_overrides(run, call.scene);
  add_device_options(run, call.device);
  run.callback([&] { call.status = run_command(call.scene, call.device, call.run); });
}

void add_scenes(CLI::App& app, Invocation& call) {
  app.add_subcommand("scenes", "List the presets")->callback([&] { call.status = scenes_command(); });
}

void add_mesh(CLI::App& app, Invocation& call) {
  CLI::App& mesh = *app.add_subcommand("mesh", "Write the tets that a mesh file is simulated with");
  mesh.add_option("IN", call.mesh.in, "A mesh file")->type_name("")->required();
  mesh.add_option("--out", call.mesh.out, "In Gmsh's format")->type_name("FILE.msh")->required();
  mesh.add_option("--tets", call.mesh.tets, "The number to aim for")
      ->type_name("N")
      ->transform(whole_number(1, static_cast<int>(parameter("body.tets").range.max)));
  mesh.callback([&] { call.status = mesh_command(call.mesh); });
}

void add_doctor(CLI::App& app, Invocation& call) {
  CLI::App& doctor = *app.add_subcommand("doctor", "Name the devices found, and check CUDA against the CPU");
  add_device_options(doctor, call.device);
  doctor.callback([&] { call.status = doctor_command(call.device); });
}

void add_bench(CLI::App& app, Invocation& call) {
  CLI::App& bench = *app.add_subcommand("bench", "Time the solver");
  bench
      .add_option("FILTER", call.bench.filter,
                  "Run the benchmarks whose names contain this, or time a scene or mesh file")
      ->type_name("");
  bench.add_option("--json", call.bench.json, "Write the figures too")
      ->type_name("FILE")
      ->check(refuse_empty);
  add_overrides(bench, call.scene);
  add_device_options(bench, call.device);
  bench.callback([&] { call.status = bench_command(call.scene, call.device, call.bench); });
}

/// Comes last: the viewer's scene excludes every command.
void add_viewer(CLI::App& app, Invocation& call) {
  CLI::Option* scene =
      app.add_option("SCENE", call.scene.scene, scene_help)->type_name("")->capture_default_str();
  for (CLI::App* command : app.get_subcommands({})) command->excludes(scene);
  add_overrides(app, call.scene);
  add_device_options(app, call.device);
  app.callback([&] {
    if (app.get_subcommands().empty()) call.status = view_command(call.scene, call.device);
  });
}

}  // namespace

int run_command_line(int argc, const char* const* argv) {
  Invocation call;
  CLI::App app(
      "A soft-body sandbox. Without a command, opens SCENE in a window, or with no display films it.",
      "pliant");
  app.set_version_flag("--version", "pliant " PLIANT_VERSION);
  app.require_subcommand(0, 1);
  add_run(app, call);
  add_scenes(app, call);
  add_mesh(app, call);
  add_doctor(app, call);
  add_bench(app, call);
  add_viewer(app, call);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    const std::string command =
        app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + ' ';
    throw InputError(std::string(error.what()) + "; see `pliant " + command + "--help`");
  }
  return call.status;
}

}  // namespace pliant
