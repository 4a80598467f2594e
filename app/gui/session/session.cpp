#include "app/gui/session/session.hpp"

#include <utility>

namespace acklab::gui {
namespace {

// After an edit, play resumes this long before the first thing that the edit changed.
constexpr PlayTime run_up{1.5};

}  // namespace

Session::Session(std::function<void()> wake) : wake_(std::move(wake)) {}

void Session::open(Draft draft, std::optional<sim::Instant> at) {
  Change change{Step::open, std::move(draft), at};
  if (is_running()) {
    queued_ = std::move(change);
  } else {
    start(std::move(change));
  }
}

void Session::switch_broker(scenario::BrokerKind broker) {
  edit([&] {
    Draft draft = comparison_->draft;
    draft.broker = broker;
    return draft;
  });
}

void Session::add_fault(const sim::Fault& fault) {
  edit([&] { return with_fault(comparison_->draft, comparison_->base.faults, fault); });
}

void Session::remove_fault(std::size_t position) {
  edit([&] { return without_fault(comparison_->draft, comparison_->base.faults, position); });
}

void Session::undo() {
  if (can_edit() && can_undo()) start({Step::undo, past_.back()});
}

void Session::redo() {
  if (can_edit() && can_redo()) start({Step::redo, future_.back()});
}

void Session::edit(const std::function<Draft()>& make_draft) {
  if (!can_edit()) return;
  try {
    start({Step::edit, make_draft()});
  } catch (const scenario::BadInput& error) {
    error_ = error.what();
  }
}

Session::Result Session::run_change(Change change, const Comparison* before) {
  Result result{std::move(change)};
  try {
    result.comparison = compare(result.change.draft);
    if (before != nullptr) result.first_difference = first_difference(*before, *result.comparison);
  } catch (const std::exception& error) {
    result.error = error.what();
  }
  return result;
}

void Session::start(Change change) {
  std::promise<Result> promise;
  running_ = promise.get_future();
  // The result must be ready before the wake-up, or the window could look and go back to sleep.
  worker_ =
      std::async(std::launch::async, [promise = std::move(promise), change = std::move(change),
                                      before = comparison_, wake = wake_]() mutable {
        promise.set_value(run_change(std::move(change), before.get()));
        if (wake) wake();
      });
}

void Session::update(PlayTime elapsed) {
  if (transport_) transport_->advance(elapsed);
  if (has_result()) take_result();
}

bool Session::has_result() const {
  return is_running() && running_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void Session::wait_for_run() {
  while (is_running()) take_result();
}

void Session::take_result() {
  const Result result = running_.get();
  if (queued_) {
    start(*std::exchange(queued_, std::nullopt));
    return;
  }
  error_ = result.error;
  if (!result.comparison) return;
  if (comparison_) remember(result.change.step);
  comparison_ = result.comparison;
  place_cursor(result);
}

void Session::remember(Step step) {
  (step == Step::undo ? future_ : past_).push_back(comparison_->draft);
  if (step == Step::undo) {
    past_.pop_back();
  } else if (step == Step::redo) {
    future_.pop_back();
  } else {
    future_.clear();
  }
}

void Session::place_cursor(const Result& result) {
  const bool is_new = result.change.step == Step::open;
  const double speed = transport_ && !is_new ? transport_->speed() : 1;
  transport_.emplace(comparison_);
  transport_->set_speed(speed);
  if (is_new) selected_ = {};
  if (result.change.pause_at) {
    transport_->seek(*result.change.pause_at);
    return;
  }
  if (!is_new && result.first_difference) {
    transport_->seek(comparison_->clock.position_of(*result.first_difference) - run_up);
  }
  transport_->play();
}

}  // namespace acklab::gui
