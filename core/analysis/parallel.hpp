#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

// Independent jobs on several threads, with results that do not depend on how many there are.
namespace acklab::analysis {

inline unsigned all_cores() {
  return std::max(std::thread::hardware_concurrency(), 1U);
}

// Hands out the numbers of jobs, and keeps their results until it is their turn.
template <typename Result>
class JobBoard {
 public:
  explicit JobBoard(std::size_t count)
      : count_(count), finished_(std::min(count, furthest_ahead)) {}

  // For a helper thread. Returns once no job is left to start.
  template <typename Work>
  void help(const Work& work, unsigned thread) {
    std::unique_lock lock(mutex_);
    while (true) {
      has_room_.wait(lock, [&] { return started_ == count_ || may_start(); });
      if (started_ == count_) return;
      do_next(lock, work, thread);
    }
  }

  // The next result in order. The caller does jobs itself for as long as that is not ready.
  template <typename Work>
  Result next(const Work& work) {
    std::unique_lock lock(mutex_);
    Finished& slot = finished_[taken_ % finished_.size()];
    while (!slot.result) {
      if (slot.failure) std::rethrow_exception(slot.failure);
      if (may_start()) {
        do_next(lock, work, 0);
      } else {
        has_result_.wait(lock);
      }
    }
    Result result = std::move(*slot.result);
    slot.result.reset();
    ++taken_;
    has_room_.notify_all();
    return result;
  }

  // No further job starts.
  void close() {
    const std::scoped_lock lock(mutex_);
    count_ = started_;
    has_room_.notify_all();
  }

 private:
  // Bounds the memory, and the work that is wasted if the caller stops early.
  static constexpr std::size_t furthest_ahead = 4096;

  struct Finished {
    std::optional<Result> result;
    std::exception_ptr failure;
  };

  bool may_start() const { return started_ < count_ && started_ - taken_ < finished_.size(); }

  template <typename Work>
  void do_next(std::unique_lock<std::mutex>& lock, const Work& work, unsigned thread) {
    const std::size_t index = started_++;
    lock.unlock();
    Finished finished;
    try {
      finished.result.emplace(work(index, thread));
    } catch (...) {
      finished.failure = std::current_exception();
    }
    lock.lock();
    finished_[index % finished_.size()] = std::move(finished);
    has_result_.notify_one();
  }

  std::mutex mutex_;
  std::condition_variable has_room_;
  std::condition_variable has_result_;
  std::size_t count_;
  std::size_t started_ = 0;
  std::size_t taken_ = 0;
  std::vector<Finished> finished_;  // a ring
};

// Calls `work(index, thread)` for each index below `count`, on up to `threads` threads that are
// numbered from 0, and `take(index, result)` on the caller's thread, in the order of the indexes.
// Once `take` returns false nothing more is taken, and this returns false. What a job throws is
// thrown here, in its turn.
template <typename Work, typename Take>
bool run_jobs(std::size_t count, unsigned threads, const Work& work, const Take& take) {
  JobBoard<std::invoke_result_t<const Work&, std::size_t, unsigned>> board(count);
  std::vector<std::jthread> helpers;
  std::size_t index = 0;
  try {
    for (unsigned thread = 1; thread < std::min<std::size_t>(threads, count); ++thread) {
      helpers.emplace_back([&, thread] { board.help(work, thread); });
    }
    while (index < count && take(index, board.next(work))) ++index;
  } catch (...) {
    board.close();
    throw;
  }
  board.close();
  return index == count;
}

}  // namespace acklab::analysis
