#include "app/gui/files/file_watch.hpp"

#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <utility>

namespace acklab::gui {
namespace {

constexpr std::chrono::milliseconds between_looks{200};

using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

Stamp stamp_of(const std::string& path) {
  std::error_code gone;
  return {std::filesystem::last_write_time(path, gone), std::filesystem::file_size(path, gone)};
}

}  // namespace

FileWatch::FileWatch(const std::string& path, std::function<void()> wake)
    : thread_([this, first = stamp_of(path), path = path,
               wake = std::move(wake)](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any sleep;
        Stamp told = first;
        Stamp last = first;
        while (!sleep.wait_for(lock, stop, between_looks, [&] { return stop.stop_requested(); })) {
          // An editor may empty a file before it fills it, so it has to keep still first.
          const Stamp now = stamp_of(path);
          if (std::exchange(last, now) != now || std::exchange(told, now) == now) continue;
          changed_ = true;
          wake();
        }
      }) {}

}  // namespace acklab::gui
