#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/gui/session/history.hpp"
#include "app/gui/session/transport.hpp"
#include "app/gui/session/view.hpp"

namespace acklab::gui {

class ScenarioFiles;
class Worker;

// What the window shows and remembers: the scenario, its runs, the cursor, the selection and undo.
// It knows nothing of drawing.
//
// Commands are carried out in order on another thread, and show once `update` has taken their
// result. A command given meanwhile joins them, and only the last draft is run. One that fails
// changes nothing but `error`.
class Session {
 public:
  // `wake` is called on that other thread when there is progress to show or a result to take.
  explicit Session(std::function<void()> wake = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  const std::function<void()>& wake() const { return wake_; }

  // With an instant it pauses there; otherwise it plays from the start. Undo starts afresh.
  void open(Draft draft, std::optional<sim::Instant> at = {}, std::string lane = {});
  // The same for a draft that takes time to read.
  void open_from(std::function<Draft()> read, std::optional<sim::Instant> at = {},
                 std::string lane = {});
  // As it was given, before any edit.
  const std::shared_ptr<const Draft>& opened() const { return history_.opened(); }
  std::size_t times_opened() const { return times_opened_; }
  // To open and save files, asking first where work would be lost.
  ScenarioFiles& files() { return *files_; }

  // Each of these is one step of undo.
  void edit(Edit change, std::string then_explore = {});
  void add_fault(const sim::Fault& fault);
  void remove_fault(std::size_t position);  // in comparison()->base.faults
  void add_action(const scenario::PlannedAction& action);
  void remove_action(std::size_t position);  // in comparison()->actions
  // For the explored lane. Each assignment is "key=value", as for --set.
  void set(std::vector<std::string> assignments);
  void unset(std::string key);
  // In Compare for every lane, and in Explore for that one.
  void switch_broker(scenario::BrokerKind broker);
  void add_lane();  // like the explored one, and explored from then on
  void remove_lane(std::string name);
  void rename_lane(std::string name, std::string new_name);
  bool can_add_lane() const;
  bool can_remove_lane() const;

  // Writes what the runs come to as the file's expectations.
  void expect_outcome();

  // Runs the draft again for its words, which is no edit: undo, the cursor and the selection stay.
  // `unedited` takes the place of a draft that has nothing to undo or redo.
  void retell(std::optional<Draft> unedited);

  void undo();
  void redo();
  bool can_undo() const { return history_.can_undo(); }
  bool can_redo() const { return history_.can_redo(); }

  // Takes a finished result, and moves the cursor on if it is playing.
  void update(PlayTime elapsed);
  void wait_for_run();
  bool is_running() const { return job_ != nullptr; }
  bool is_editing() const;  // and not just opening
  bool is_taking_long() const;
  bool has_result() const;
  float progress() const;  // of the run that is under way, from 0 to 1
  void cancel();           // gives up that run, and the commands that led to it

  // These two keep the instant and the selected message, and neither does the other's work.
  void show(View view);
  void explore_lane(std::string_view name);  // empty for the base scenario
  void explore(const LaneRun& lane);         // both: that lane of Compare, in Explore
  View view() const { return view_; }

  // The lanes of the present view with their clock, markers and fault spots: in Explore, one lane.
  // Null until a run has succeeded, and then so are the transport and `runs`.
  const Comparison* comparison() const { return shown().get(); }
  Transport* transport() { return transport_ ? &*transport_ : nullptr; }
  const Runs* runs() const { return runs_.get(); }
  // The run that Explore shows, in either view. There must be a comparison.
  const LaneRun& explored() const { return runs_->lane(explored_); }
  // The same with its draft, for work that outlasts a frame: it is `lanes.front()`.
  std::shared_ptr<const Comparison> share_explored() const { return runs_->alone[explored_]; }

  const std::string& error() const { return error_; }
  void report(std::string error) { error_ = std::move(error); }
  void dismiss_error() { error_.clear(); }

  scenario::MessageId selected() const { return selected_; }
  // A message, or in the batch lab a date. The lake has neither.
  void select(scenario::MessageId message);

 private:
  struct Opening {
    std::optional<sim::Instant> pause_at;
  };

  struct Command {
    std::function<void(History&)> carry_out;
    std::optional<Opening> opens;
    std::string lane;  // to explore afterwards
    bool only_retells = false;
  };

  struct Job;

  std::shared_ptr<const Comparison> shown() const;
  std::string explored_name() const;
  void give(Command command);
  void take_result();
  void keep_the_instant();
  void place_cursor(const Job& job);

  std::function<void()> wake_;
  History history_;
  std::shared_ptr<const Runs> runs_;
  View view_ = View::compare;
  std::size_t explored_ = 0;  // among runs_->alone
  std::size_t times_opened_ = 0;
  std::optional<Transport> transport_;
  std::string error_;
  scenario::MessageId selected_;

  std::shared_ptr<Job> job_;
  PlayTime waited_{};  // for that job
  std::unique_ptr<ScenarioFiles> files_;
  std::unique_ptr<Worker> worker_;
};

}  // namespace acklab::gui
