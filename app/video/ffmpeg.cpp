#include "app/video/ffmpeg.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <stdexcept>
#include <utility>

namespace pliant {
namespace {

/// Returns an errno, or 0. Unlike fork, this costs the same however much memory the scene has.
int spawn(pid_t& process, Arguments words, int input, int log) {
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, log, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, log, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  const int error = posix_spawnp(&process, argv[0], &streams, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  return error;
}

std::string start_of(int file) {
  std::string text(4096, '\0');
  text.resize(std::max<ssize_t>(pread(file, text.data(), text.size(), 0), 0));
  return text;
}

}  // namespace

Ffmpeg::Descriptor::~Descriptor() {
  if (number >= 0) close(number);
}

Ffmpeg::Ffmpeg(std::string task, const Arguments& arguments) : task_(std::move(task)) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail(std::strerror(errno));
  Descriptor far_end;
  input_.number = ends[0];
  far_end.number = ends[1];
  log_.number = memfd_create("ffmpeg's messages", MFD_CLOEXEC);
  if (log_.number < 0) fail(std::strerror(errno));

  // Without -xerror, it reports success after failing to write a file's end.
  Arguments words{"ffmpeg", "-nostdin", "-loglevel", "error", "-xerror", "-y"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  const int error = spawn(process_, std::move(words), far_end.number, log_.number);
  if (error == ENOENT)
    fail("the ffmpeg program is not on the PATH; install it, as with `apt install ffmpeg`");
  if (error != 0) fail(fmt::format("ffmpeg does not start ({})", std::strerror(error)));
}

Ffmpeg::~Ffmpeg() {
  if (process_ == 0) return;
  kill(process_, SIGKILL);
  wait();
}

void Ffmpeg::write(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = TEMP_FAILURE_RETRY(send(input_.number, bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (sent < 0) {
      finish();
      fail("ffmpeg has stopped early");
    }
    bytes = bytes.subspan(sent);
  }
}

void Ffmpeg::finish() {
  shutdown(input_.number, SHUT_WR);
  if (const std::string cause = wait(); !cause.empty()) fail(cause);
}

std::string Ffmpeg::wait() {
  int status = 0;
  if (const pid_t process = std::exchange(process_, 0)) TEMP_FAILURE_RETRY(waitpid(process, &status, 0));
  const std::string log = start_of(log_.number);
  for (const int full : {ENOSPC, EDQUOT}) {
    if (log.find(std::strerror(full)) != std::string::npos)
      return "the disk is full; make room, or choose another place";
  }
  if (WIFSIGNALED(status)) return fmt::format("ffmpeg was ended ({})", strsignal(WTERMSIG(status)));
  if (status == 0) return "";
  return fmt::format("ffmpeg failed with status {}: {}", WEXITSTATUS(status), log.substr(0, log.find('\n')));
}

void Ffmpeg::fail(const std::string& cause) const { throw std::runtime_error(task_ + ": " + cause); }

}  // namespace pliant
