#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace acklab::gui {

// A thread that does tasks in order, and lets go of what each holds. It finishes them all before
// it is destroyed.
class Worker {
 public:
  Worker();

  void post(std::function<void()> task);
  void wait_until_idle();

 private:
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<std::function<void()>> tasks_;
  bool is_busy_ = false;
  std::jthread thread_;
};

}  // namespace acklab::gui
