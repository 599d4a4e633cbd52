#include "app/cli/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace pliant {
namespace {

std::atomic<bool> caught{false};  // The signal may arrive on any thread.

void note_interrupt(int signal) {
  caught = true;
  if (signal == SIGINT) std::signal(signal, SIG_DFL);  // A shell or `timeout` sends the others twice.
}

}  // namespace

void catch_interrupts() {
  std::signal(SIGINT, note_interrupt);
  std::signal(SIGTERM, note_interrupt);
  if (std::signal(SIGHUP, note_interrupt) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // As nohup asks.
}

bool interrupted() { return caught; }

}  // namespace pliant
