#include "tests/app/viewer/real_window.hpp"

#include <fmt/format.h>

#include <utility>

#include "tests/app/viewer/eventually.hpp"

namespace pliant::test {

void RealWindow::open(const std::filesystem::path& scene, const std::string& search_path) {
  scene_name_ = scene.stem();
  desktop.emplace(std::vector<std::string>{scene, "--threads", "1"}, search_path);
  await_title(scene_name_ + " - Pliant");
  desktop->send("mousemove 400 40 key s");
  // After a step, the title can only show time 0 once the reset has happened.
  if (!eventually([&] {
        const std::string title = desktop->title();
        return title.find("paused") != std::string::npos && title.find("at 0 s") == std::string::npos;
      })) {
    throw std::runtime_error("the scene never paused");
  }
  reset();
}

void RealWindow::open_falling_block(const std::string& search_path) {
  open(folder.write("block.toml", R"([ground]
                                     [[body]]
                                     box = { size = [1, 0.6, 0.6], cells = [5, 3, 3] }
                                     position = [0, 0.9, 0])"),
       search_path);
}

void RealWindow::reset() {
  desktop->send("key r");
  await_step(0);
}

void RealWindow::take_steps(int steps) {
  desktop->send(fmt::format("key --delay 2 --repeat {} s", steps));
  await_step(steps_taken_ + steps);
}

void RealWindow::await_step(int step) {
  steps_taken_ = step;
  const std::string pause = fmt::format(", paused at {:g} s", 0.01 * step);
  if (eventually([&] { return desktop->title().find(pause) != std::string::npos; })) return;
  throw std::runtime_error(fmt::format("the title is '{}', without '{}'", desktop->title(), pause));
}

void RealWindow::click(glm::ivec2 pixel) {
  desktop->send(fmt::format("mousemove {} {} mousedown 1 mouseup 1", pixel.x, pixel.y));
}

void RealWindow::enter(const std::string& text) {
  desktop->send("type --delay 2 -- " + text);
  desktop->send("key Return");
}

std::filesystem::path RealWindow::await_file(const std::string& name) {
  std::filesystem::path file = desktop->working_directory() / name;
  if (!eventually([&] { return exists(file) || !desktop->running(); }) || !exists(file)) {
    throw std::runtime_error(name + " was never written: " + desktop->output());
  }
  return file;
}

SceneDescription RealWindow::save_scene(const std::string& name) {
  desktop->send("key ctrl+shift+s");
  enter(desktop->working_directory() / name);
  return load_scene(await_file(name));
}

int RealWindow::await_exit_status() {
  if (!eventually([&] { return !desktop->running(); })) throw std::runtime_error("pliant never ended");
  return desktop->exit_status();
}

void RealWindow::await_title(const std::string& title) {
  if (eventually([&] { return desktop->title() == title; })) return;
  throw std::runtime_error(fmt::format("the title is '{}', not '{}'", desktop->title(), title));
}

Screenshot RealWindow::await_picture(const std::string& what,
                                     const std::function<bool(const Screenshot&)>& check) {
  std::optional<Screenshot> picture;
  const bool seen = eventually([&] { return check(picture.emplace(desktop->screenshot())); });
  const char* test = testing::UnitTest::GetInstance()->current_test_info()->name();
  picture->save_png(program_path().parent_path() / "../screenshots" / fmt::format("{}-{}.png", test, what));
  if (!seen) throw std::runtime_error("the window never showed: " + what);
  return *picture;
}

Silhouette RealWindow::await_solid(const std::string& what,
                                   const std::function<bool(const Silhouette&)>& check) {
  const auto shows_it = [&](const Screenshot& picture) {
    const Silhouette shape = picture.silhouette();
    return shape.area > 0 && check(shape);
  };
  return await_picture(what, shows_it).silhouette();
}

Silhouette RealWindow::look(const std::string& what) {
  // One screenshot can hold parts of two frames.
  Silhouette last{};
  return await_solid(what, [&](const Silhouette& now) {
    const Silhouette before = std::exchange(last, now);
    return now.area == before.area && now.centre == before.centre;
  });
}

}  // namespace pliant::test
