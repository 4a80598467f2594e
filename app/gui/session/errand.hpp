#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "app/gui/session/worker.hpp"
#include "core/analysis/run.hpp"

namespace acklab::gui {

// One piece of long work at a time, on a thread of its own.
template <typename Result>
class Errand {
 public:
  // Once its watcher says no, it is to return soon with what it has.
  using Work = std::function<Result(const analysis::Watcher&)>;

  Errand() = default;
  Errand(const Errand&) = delete;
  Errand& operator=(const Errand&) = delete;
  ~Errand() { cancel(); }

  void start(Work work) {
    forget();
    mailbox_ = std::make_shared<Mailbox>();
    worker_.post([work = std::move(work), mailbox = mailbox_] { mailbox->fill(work); });
  }
  void cancel() {
    if (mailbox_) mailbox_->is_cancelled = true;
  }
  void forget() {
    cancel();
    mailbox_.reset();
    is_done_ = false;
  }
  // Takes in a result, so that the answers below hold for a whole frame.
  void update() { is_done_ = mailbox_ && mailbox_->is_done; }

  bool is_started() const { return mailbox_ != nullptr; }
  bool is_busy() const { return is_started() && !is_done_; }
  float progress() const { return mailbox_ ? mailbox_->progress.load() : 0; }
  const Result* result() const {
    return is_done_ && mailbox_->result ? &*mailbox_->result : nullptr;
  }
  std::string error() const { return is_done_ ? mailbox_->error : std::string(); }

 private:
  struct Mailbox {
    std::atomic<float> progress = 0;
    std::atomic<bool> is_cancelled = false;
    std::atomic<bool> is_done = false;  // until then, the rest is the worker's
    std::optional<Result> result;
    std::string error;

    void fill(const Work& work) {
      try {
        result = work([this](float done) {
          progress = done;
          return !is_cancelled;
        });
      } catch (const std::exception& failure) {
        error = failure.what();
      }
      is_done = true;
    }
  };

  std::shared_ptr<Mailbox> mailbox_;
  bool is_done_ = false;
  Worker worker_;
};

}  // namespace acklab::gui
