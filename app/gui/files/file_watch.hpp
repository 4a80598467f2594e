#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <thread>

namespace acklab::gui {

// Notices on a thread of its own that a file has been written, so that an idle window can sleep.
class FileWatch {
 public:
  FileWatch(const std::string& path, std::function<void()> wake);

  bool take_change() { return changed_.exchange(false); }

 private:
  std::atomic<bool> changed_ = false;
  std::jthread thread_;
};

}  // namespace acklab::gui
