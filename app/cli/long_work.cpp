#include "app/cli/long_work.hpp"

#include <atomic>
#include <iostream>

#include <unistd.h>

#include "core/analysis/parallel.hpp"

namespace acklab::cli {
namespace {

constexpr std::int64_t most_jobs = 1024;
constexpr std::chrono::milliseconds between_showings{200};
constexpr std::string_view wipe_line = "\r\x1b[K";

std::atomic<bool> ctrl_c_was_pressed;

void note_ctrl_c(int /*signal*/) {
  ctrl_c_was_pressed = true;
}

}  // namespace

unsigned jobs_of(const Options& options) {
  if (!options.jobs) return analysis::all_cores();
  return static_cast<unsigned>(
      read_option("--jobs", scenario::types::number(1, most_jobs), *options.jobs));
}

LongWork::LongWork(const Console& console)
    : err_(&console.err),
      is_terminal_(err_ == &std::cerr && isatty(STDERR_FILENO) != 0),
      next_showing_(Clock::now() + between_showings) {
  ctrl_c_was_pressed = false;
  struct sigaction handler{};
  handler.sa_handler = note_ctrl_c;
  handler.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &handler, &earlier_handler_);
}

LongWork::~LongWork() {
  sigaction(SIGINT, &earlier_handler_, nullptr);
  if (has_shown_) *err_ << wipe_line << std::flush;
}

bool LongWork::is_interrupted() {
  return ctrl_c_was_pressed;
}

void LongWork::show(const std::string& words) {
  *err_ << std::string(wipe_line) + words << std::flush;
  has_shown_ = true;
  next_showing_ = Clock::now() + between_showings;
}

}  // namespace acklab::cli
