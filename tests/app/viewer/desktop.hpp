#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tests/app/viewer/screenshot.hpp"
#include "tests/support/paths.hpp"

namespace pliant::test {

/// `pliant ARGUMENTS` filling a 1280 × 720 screen of its own, with a mouse and a keyboard.
class Desktop {
 public:
  /// A `search_path` replaces the PATH in which the program looks for others.
  explicit Desktop(const std::vector<std::string>& arguments, const std::string& search_path = "");
  ~Desktop();

  /// Sends input: words of an xdotool command line.
  void send(const std::string& input) const;
  void send_signal(int signal) const;
  /// Empty while there is no window. Throws if the program has ended.
  [[nodiscard]] std::string title() const;
  /// Throws if the program has ended.
  [[nodiscard]] Screenshot screenshot() const;

  [[nodiscard]] bool running() const;
  /// Once it has ended.
  [[nodiscard]] int exit_status() const;
  [[nodiscard]] std::string output() const;
  [[nodiscard]] const std::filesystem::path& working_directory() const { return working_directory_.path(); }

 private:
  class Process;

  void require_running() const;

  TempDir files_;
  TempDir working_directory_;
  std::string display_;
  std::unique_ptr<Process> server_;
  std::unique_ptr<Process> program_;
};

/// What a command line prints, errors included. Throws if it fails.
std::string output_of(const std::vector<std::string>& words);

}  // namespace pliant::test
