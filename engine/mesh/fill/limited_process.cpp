#include "engine/mesh/fill/limited_process.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/io.hpp>
#include <boost/process/search_path.hpp>
#include <boost/process/start_dir.hpp>
#include <csignal>

namespace pliant {
namespace {

/// Runs in the child, between fork and exec. An alarm outlives exec, so the child ends itself on time even if
/// we are gone. A limit that is lower already makes setrlimit fail, and stays.
void limit_this_process(const ProcessLimits& limits) {
  const rlimit memory{limits.memory, limits.memory};
  const rlimit none{0, 0};
  setrlimit(RLIMIT_AS, &memory);
  setrlimit(RLIMIT_CORE, &none);
  alarm(static_cast<unsigned>(limits.time.count()));
}

}  // namespace

ProcessOutcome run_limited(const std::string& program, const std::vector<std::string>& arguments,
                           const std::filesystem::path& directory, const ProcessLimits& limits,
                           const Environment& overrides) {
  namespace process = boost::process;
  const auto path = process::search_path(program);
  if (path.empty()) return ProcessOutcome::not_installed;

  process::environment environment = boost::this_process::environment();
  for (const auto& [name, value] : overrides) environment[name] = value;

  process::child child(
      std::filesystem::absolute(path.string()).string(), process::args(arguments), environment,
      process::start_dir(directory.string()), (process::std_in < process::null),
      ((process::std_out & process::std_err) > process::null),
      process::extend::on_exec_setup([&](auto& /*executor*/) { limit_this_process(limits); }));
  {
    const std::stop_callback on_stop(limits.stop, [id = child.id()] { kill(id, SIGKILL); });
    child.wait();
  }
  const int status = child.native_exit_code();
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) return ProcessOutcome::timed_out;
  return status == 0 ? ProcessOutcome::succeeded : ProcessOutcome::failed;
}

}  // namespace pliant
