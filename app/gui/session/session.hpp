#pragma once

#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/gui/session/transport.hpp"

namespace acklab::gui {

// What the window shows and remembers: the scenario, its runs, the cursor, the selection and undo.
// It knows nothing of drawing.
//
// A change is run on another thread and shows once `update` has taken its result. One that fails
// leaves the last good run in place and sets `error`.
class Session {
 public:
  // `wake` is called on that other thread when there is a result to take.
  explicit Session(std::function<void()> wake = {});

  // With an instant it pauses there; otherwise it plays from the start.
  void open(Draft draft, std::optional<sim::Instant> at = {});

  // These edit what is shown, so they do nothing while a change is running.
  void switch_broker(scenario::BrokerKind broker);
  void add_fault(const sim::Fault& fault);
  void remove_fault(std::size_t position);
  void undo();
  void redo();
  bool can_undo() const { return !past_.empty(); }
  bool can_redo() const { return !future_.empty(); }

  // Takes a finished result, and moves the cursor on if it is playing.
  void update(PlayTime elapsed);
  void wait_for_run();
  bool is_running() const { return running_.valid(); }
  bool has_result() const;

  // Null until a run has succeeded, and then so is the transport.
  const Comparison* comparison() const { return comparison_.get(); }
  Transport* transport() { return transport_ ? &*transport_ : nullptr; }

  const std::string& error() const { return error_; }
  void dismiss_error() { error_.clear(); }

  scenario::MessageId selected() const { return selected_; }
  void select(scenario::MessageId message) { selected_ = message; }

 private:
  enum class Step : std::uint8_t { open, edit, undo, redo };

  struct Change {
    Step step{};
    Draft draft;
    std::optional<sim::Instant> pause_at;
  };

  struct Result {
    Change change;
    std::shared_ptr<const Comparison> comparison;  // null if it failed
    std::string error;
    std::optional<sim::Instant> first_difference;
  };

  static Result run_change(Change change, const Comparison* before);
  bool can_edit() const { return comparison_ && !is_running(); }
  void edit(const std::function<Draft()>& make_draft);
  void start(Change change);
  void take_result();
  void remember(Step step);
  void place_cursor(const Result& result);

  std::function<void()> wake_;
  std::shared_ptr<const Comparison> comparison_;
  std::optional<Transport> transport_;
  std::vector<Draft> past_;
  std::vector<Draft> future_;
  std::string error_;
  scenario::MessageId selected_;

  std::optional<Change> queued_;  // opened while another change was running, which it replaces
  std::future<Result> running_;
  std::future<void> worker_;  // waited for when it is destroyed
};

}  // namespace acklab::gui
