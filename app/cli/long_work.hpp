#pragma once

#include <chrono>
#include <csignal>
#include <string>

#include "app/cli/commands.hpp"

// What the commands that take long share: --jobs, a progress line and Ctrl-C.
namespace acklab::cli {

// The argument of --jobs, or else the number of cores.
unsigned jobs_of(const Options& options);

// While it lives, the first Ctrl-C asks the work to stop and a second ends the program. Let it go
// before printing the result, since that wipes the progress line.
class LongWork {
 public:
  explicit LongWork(const Console& console);
  LongWork(const LongWork&) = delete;
  LongWork& operator=(const LongWork&) = delete;
  ~LongWork();

  // Cheap enough to call after every run. A few times a second, if standard error is a terminal,
  // it shows `words()` there. False once Ctrl-C has been pressed.
  template <typename Words>
  bool goes_on(const Words& words) {
    if (is_terminal_ && Clock::now() >= next_showing_) show(words());
    return !is_interrupted();
  }
  // Safe on any thread.
  static bool is_interrupted();

 private:
  using Clock = std::chrono::steady_clock;

  void show(const std::string& words);

  std::ostream* err_;
  bool is_terminal_;
  bool has_shown_ = false;
  Clock::time_point next_showing_;
  struct sigaction earlier_handler_{};
};

}  // namespace acklab::cli
