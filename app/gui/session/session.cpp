#include "app/gui/session/session.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "app/gui/files/scenario_files.hpp"
#include "app/gui/session/worker.hpp"
#include "core/analysis/expected_outcome.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/limits.hpp"

namespace acklab::gui {
namespace {

using scenario::SourceText;

// After an edit, play resumes this long before the first thing that the edit changed.
constexpr PlayTime run_up{1.5};
// Progress that showed for less than this would only flicker.
constexpr PlayTime patience{0.2};
constexpr float least_progress_shown = 0.01F;

// Where the thing that was clicked is now: commands that wait their turn may have moved it.
template <typename Item, typename Spell>
std::size_t find_again(const std::vector<Item>& items, std::size_t was, const std::string& spelling,
                       Spell spell) {
  if (was < items.size() && std::invoke(spell, items[was]) == spelling) return was;
  return static_cast<std::size_t>(std::ranges::find(items, spelling, spell) - items.begin());
}

}  // namespace

// The commands since the last result. The worker alone writes to it until `is_done`.
struct Session::Job {
  std::vector<Command> commands;
  History history;
  std::shared_ptr<const Runs> runs;  // the last good ones, until there are better
  std::size_t explored = 0;

  std::optional<Opening> opened;
  std::string lane;  // that a command asked to explore
  std::string error;
  std::optional<sim::Instant> differs_together;
  std::optional<sim::Instant> differs_alone;

  std::atomic<float> progress = 0;
  std::atomic<bool> is_cancelled = false;
  std::atomic<bool> is_done = false;

  void work(const std::function<void()>& wake) {
    const History before = history;
    try {
      for (const Command& command : commands) carry_out(command);
      if (history.present() != before.present()) run(wake);
    } catch (const Cancelled&) {
      return;
    } catch (const std::exception& failure) {
      error = failure.what();
      history = before;
      opened.reset();
    }
    // The result must be ready before the wake-up, or the window could look and go back to sleep.
    is_done = true;
    if (wake) wake();
  }

  void carry_out(const Command& command) {
    if (is_cancelled) throw Cancelled{};
    try {
      command.carry_out(history);
      if (command.opens || !command.lane.empty()) lane = command.lane;
      if (!command.opens) return;
      opened = command.opens;
      error.clear();
    } catch (const scenario::BadInput& failure) {
      error = command.opens ? failure.what()
                            : text::say("window.error.kept", text::arg("error", failure.what()));
    }
  }

  void run(const std::function<void()>& wake) {
    const std::shared_ptr<const Runs> next = run_lanes(*history.present(), [&](float done) {
      if (done >= progress + least_progress_shown) {
        progress = done;
        if (wake) wake();
      }
      return !is_cancelled;
    });
    history.settle(next->together->draft);
    if (opened) {
      explored = next->find(lane).value_or(0);
    } else {
      // A lane that was renamed has kept its place.
      const Comparison& was = *runs->alone[explored];
      explored = next->find(lane.empty() ? was.lanes.front()->lane.name : lane)
                     .value_or(std::min(explored, next->alone.size() - 1));
      differs_together = first_difference(*runs->together, *next->together);
      differs_alone = first_difference(was, *next->alone[explored]);
    }
    runs = next;
  }
};

Session::Session(std::function<void()> wake)
    : wake_(std::move(wake)),
      files_(std::make_unique<ScenarioFiles>(*this, wake_)),
      worker_(std::make_unique<Worker>()) {}

Session::~Session() {
  cancel();
}

void Session::open(Draft draft, std::optional<sim::Instant> at, std::string lane) {
  open_from([draft = std::move(draft)] { return draft; }, at, std::move(lane));
}

void Session::open_from(std::function<Draft()> read, std::optional<sim::Instant> at,
                        std::string lane) {
  give({[read = std::move(read)](History& history) { history.start_with(read()); }, Opening{at},
        std::move(lane)});
}

void Session::edit(Edit change, std::string then_explore) {
  // Errors name the file, which "Save as" may have changed.
  Edit named = [change = std::move(change),
                name = is_running() ? "" : files_->name()](SourceText source) {
    if (!name.empty()) source.name = name;
    return change(std::move(source));
  };
  give({[named = std::move(named)](History& history) { history.apply(named); },
        {},
        std::move(then_explore)});
}

void Session::add_fault(const sim::Fault& fault) {
  edit([fault](SourceText source) { return with_fault(std::move(source), fault); });
}

void Session::remove_fault(std::size_t position) {
  if (!runs_ || position >= comparison()->base.faults.size()) return;
  const auto spell = [](const sim::Fault& fault) { return scenario::to_toml(fault); };
  edit([=, spelling = spell(comparison()->base.faults[position])](const SourceText& source) {
    const std::vector<sim::Fault> plan = load(source).base.scenario.faults;
    const std::size_t now = find_again(plan, position, spelling, spell);
    return now == plan.size() ? source : without_fault(source, now);
  });
}

void Session::add_action(const scenario::PlannedAction& action) {
  edit([action](SourceText source) { return with_action(std::move(source), action); });
}

void Session::remove_action(std::size_t position) {
  if (!runs_ || position >= comparison()->actions.size()) return;
  edit([position, lane = view_ == View::explore ? explored_name() : "",
        spelling = comparison()->actions[position].spelling](const SourceText& source) {
    const std::vector<scenario::WrittenAction> actions = actions_of(source, lane);
    const std::size_t now =
        find_again(actions, position, spelling, &scenario::WrittenAction::spelling);
    return now == actions.size() ? source : without_action(source, lane, now);
  });
}

void Session::set(std::vector<std::string> assignments) {
  edit([lane = explored_name(), assignments = std::move(assignments)](SourceText source) {
    return with_settings(std::move(source), lane, assignments);
  });
}

void Session::unset(std::string key) {
  edit([lane = explored_name(), key = std::move(key)](SourceText source) {
    return without_setting(std::move(source), lane, key);
  });
}

void Session::switch_broker(scenario::BrokerKind broker) {
  if (runs_ && explored().lab() != scenario::Lab::messaging) return;
  const std::vector<std::string> assignment{"broker=" + std::string(scenario::name_of(broker))};
  if (view_ == View::explore) {
    set(assignment);
  } else {
    edit([assignment](SourceText source) { return with_options(std::move(source), {assignment}); });
  }
}

void Session::add_lane() {
  if (!can_add_lane()) return;
  std::string name;
  for (std::size_t number = runs_->together->lanes.size() + 1; name.empty() || runs_->find(name);
       ++number) {
    name = text::say("scenario.lane.unnamed", text::arg("number", number));
  }
  edit([name, like = explored_name()](
           SourceText source) { return with_lane(std::move(source), name, like); },
       name);
}

void Session::remove_lane(std::string name) {
  edit([name = std::move(name)](SourceText source) {
    return without_lane(std::move(source), name);
  });
}

void Session::rename_lane(std::string name, std::string new_name) {
  const std::string explore = name == explored_name() ? new_name : "";
  edit([name = std::move(name), new_name = std::move(new_name)](
           SourceText source) { return with_lane_renamed(std::move(source), name, new_name); },
       explore);
}

bool Session::can_add_lane() const {
  return runs_ && std::ssize(runs_->together->lanes) < scenario::limits::lanes;
}

bool Session::can_remove_lane() const {
  return runs_ && runs_->together->lanes.size() > 2;
}

void Session::expect_outcome() {
  edit(analysis::with_outcome_expected);
}

void Session::retell(std::optional<Draft> unedited) {
  const auto again = [unedited = std::move(unedited)](History& history) {
    if (history.present() == nullptr) return;
    if (unedited && !history.can_undo() && !history.can_redo()) {
      history.start_with(*unedited);
    } else {
      history.settle(*history.present());
    }
  };
  give({.carry_out = again, .only_retells = true});
}

void Session::undo() {
  if (can_undo() || is_running()) give({&History::undo});
}

void Session::redo() {
  if (can_redo() || is_running()) give({&History::redo});
}

void Session::give(Command command) {
  std::vector<Command> commands = job_ ? job_->commands : std::vector<Command>();
  commands.push_back(std::move(command));
  cancel();
  job_ = std::make_shared<Job>(std::move(commands), history_, runs_, explored_);
  worker_->post([job = job_, wake = wake_] { job->work(wake); });
}

void Session::cancel() {
  if (!job_) return;
  job_->is_cancelled = true;
  worker_->post([dropped = std::move(job_)] {});
}

void Session::update(PlayTime elapsed) {
  if (transport_ && elapsed > PlayTime{}) transport_->advance(elapsed);
  if (has_result()) take_result();
  waited_ = is_running() ? waited_ + elapsed : PlayTime{};
  files_->update();
}

bool Session::is_editing() const {
  if (!job_) return false;
  const auto last = std::ranges::find(job_->commands.rbegin(), job_->commands.rend(), false,
                                      &Command::only_retells);
  return last != job_->commands.rend() && !last->opens;
}

bool Session::is_taking_long() const {
  return is_running() && waited_ > patience;
}

bool Session::has_result() const {
  return job_ && job_->is_done;
}

float Session::progress() const {
  return job_ ? job_->progress.load() : 0;
}

void Session::wait_for_run() {
  do {
    worker_->wait_until_idle();
    update({});
  } while (is_running());
}

void Session::take_result() {
  std::shared_ptr<Job> job = std::move(job_);
  error_ = job->error;
  history_ = job->history;
  if (job->runs != runs_) {
    // Another lane may have been chosen while it ran.
    const bool is_told = job->opened || !job->lane.empty();
    explored_ = is_told ? job->explored : job->runs->find(explored_name()).value_or(job->explored);
    std::swap(runs_, job->runs);
    if (job->runs && job->runs->together->base.lab != runs_->together->base.lab) selected_ = {};
    place_cursor(*job);
  }
  // Freeing a long run takes longer than a frame.
  worker_->post([spent = std::move(job)] {});
}

void Session::place_cursor(const Job& job) {
  if (job.opened) {
    ++times_opened_;
    selected_ = {};
    transport_.emplace(shown());
    if (job.opened->pause_at) {
      transport_->seek(*job.opened->pause_at);
    } else {
      transport_->play();
    }
    return;
  }
  keep_the_instant();
  if (const auto differs = view_ == View::compare ? job.differs_together : job.differs_alone) {
    transport_->seek(comparison()->clock.position_of(*differs) - run_up);
    transport_->play();
  }
}

void Session::keep_the_instant() {
  const Transport before = *transport_;
  transport_.emplace(shown());
  transport_->set_speed(before.speed());
  transport_->seek(before.is_at_end() ? sim::never : before.now());
  if (before.is_playing() && !transport_->is_at_end()) transport_->play();
}

std::shared_ptr<const Comparison> Session::shown() const {
  if (!runs_) return nullptr;
  return view_ == View::compare ? runs_->together : runs_->alone[explored_];
}

std::string Session::explored_name() const {
  return runs_ ? explored().lane.name : std::string();
}

void Session::select(scenario::MessageId message) {
  if (!runs_ || explored().lab() != scenario::Lab::lake) selected_ = message;
}

void Session::show(View view) {
  if (std::exchange(view_, view) != view && runs_) keep_the_instant();
}

void Session::explore(const LaneRun& lane) {
  // A lane that the file only implies is its base scenario, if that has the same semantics.
  const LaneRun& first = runs_->lane(0);
  explore_lane(&first.run == &lane.run ? first.lane.name : lane.lane.name);
  show(View::explore);
}

void Session::explore_lane(std::string_view name) {
  const std::optional<std::size_t> lane = runs_ ? runs_->find(name) : std::nullopt;
  if (!lane || lane == explored_) return;
  explored_ = *lane;
  if (view_ != View::compare) keep_the_instant();
}

}  // namespace acklab::gui
