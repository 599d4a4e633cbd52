#include "tests/app/viewer/desktop.hpp"

#include <sys/prctl.h>

#include <boost/process.hpp>
#include <boost/process/extend.hpp>
#include <csignal>
#include <stdexcept>

namespace pliant::test {

namespace bp = boost::process;

/// A child that is asked to end with its owner, or with the test program if that is killed.
class Desktop::Process {
 public:
  template <class... Options>
  explicit Process(Options&&... options)
      : child(std::forward<Options>(options)...,
              bp::extend::on_exec_setup([](auto&) { prctl(PR_SET_PDEATHSIG, SIGTERM); })) {}

  ~Process() {
    if (!child.running()) return;
    kill(child.id(), SIGTERM);
    child.wait();
  }

  bp::child child;
};

Desktop::Desktop(const std::vector<std::string>& arguments, const std::string& search_path) {
  // With -displayfd, Xvfb takes a free display and prints its number once it is ready.
  bp::ipstream number;
  server_ = std::make_unique<Process>(
      bp::search_path("Xvfb"),
      bp::args = std::vector<std::string>{"-displayfd", "1", "-screen", "0", "1280x720x24", "-fbdir",
                                          files_.path(), "-nocursor", "-noreset", "-nolisten", "tcp"},
      bp::std_out > number, bp::std_err > (files_.path() / "server.log").string());
  if (!std::getline(number, display_))
    throw std::runtime_error("Xvfb: " + read_text(files_.path() / "server.log"));
  display_.insert(0, ":");

  bp::environment environment = boost::this_process::environment();
  environment["DISPLAY"] = display_;
  if (!search_path.empty()) environment["PATH"] = search_path;
  environment.erase("WAYLAND_DISPLAY");
  program_ =
      std::make_unique<Process>(bp::exe = program_path().string(), bp::args = arguments, environment,
                                bp::start_dir = working_directory().string(),
                                (bp::std_out & bp::std_err) > (files_.path() / "program.log").string());
}

Desktop::~Desktop() = default;

void Desktop::send(const std::string& input) const {
  if (bp::system("xdotool " + input, bp::env["DISPLAY"] = display_) != 0) {
    throw std::runtime_error("xdotool failed: " + input);
  }
}

void Desktop::send_signal(int signal) const { kill(program_->child.id(), signal); }

std::string Desktop::title() const {
  require_running();
  bp::ipstream answer;
  bp::system("xdotool search --name Pliant getwindowname", bp::env["DISPLAY"] = display_,
             bp::std_out > answer, bp::std_err > bp::null);
  std::string title;
  std::getline(answer, title);
  return title;
}

Screenshot Desktop::screenshot() const {
  require_running();
  return Screenshot(files_.path() / "Xvfb_screen0");
}

bool Desktop::running() const { return program_->child.running(); }

int Desktop::exit_status() const { return program_->child.exit_code(); }

std::string Desktop::output() const { return read_text(files_.path() / "program.log"); }

void Desktop::require_running() const {
  if (!running()) throw std::runtime_error("pliant has ended: " + output());
}

std::string output_of(const std::vector<std::string>& words) {
  const TempDir files;
  const std::string log = files.path() / "output";
  if (bp::system(bp::search_path("env"), bp::args = words, (bp::std_out & bp::std_err) > log) != 0) {
    throw std::runtime_error(words.front() + " failed: " + read_text(log));
  }
  return read_text(log);
}

}  // namespace pliant::test
