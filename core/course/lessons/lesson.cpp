#include "core/course/lessons/lesson.hpp"

#include <algorithm>
#include <utility>

#include "core/analysis/fields/expectations.hpp"
#include "core/course/lessons/stage_reader.hpp"
#include "core/course/reading.hpp"
#include "core/scenario/dates.hpp"
#include "core/scenario/reading/expectation_reader.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::course {
namespace {

using scenario::Table;

constexpr std::size_t most_steps = 60;

std::vector<std::string> keys_of(StepKind kind) {
  std::vector<std::string> keys{std::string(name_of(kind)),
                                "scenario",
                                "lanes.id",
                                "lane",
                                "set",
                                "add",
                                "view",
                                "tab",
                                "at",
                                "point"};
  const auto add = [&](std::initializer_list<const char*> more) {
    keys.insert(keys.end(), more.begin(), more.end());
  };
  if (kind == StepKind::predict) {
    add({"number", "guess", "choice", "explanation"});
  } else if (kind == StepKind::fix || kind == StepKind::break_it) {
    add({"change", "goal.FIELD", "hint", "done", "solution.set", "solution.add"});
  } else {
    add({"select"});
  }
  if (kind == StepKind::watch) add({"until"});
  return keys;
}

StepKind kind_of(const Table& step) {
  std::vector<StepKind> kinds;
  for (std::size_t index = 0; index < step_names.size(); ++index) {
    const auto is_its_text = [&](const scenario::Entry& entry) {
      return scenario::same_name(entry.key.substr(0, entry.key.find('.')), step_names.at(index));
    };
    if (std::ranges::any_of(step.entries, is_its_text))
      kinds.push_back(static_cast<StepKind>(index));
  }
  if (kinds.size() != 1) {
    scenario::refuse(step.where, "lessons.error.step_kind",
                     text::arg("kinds", scenario::join({step_names.begin(), step_names.end()})));
  }
  return kinds.front();
}

std::vector<Table> take_steps(Table& root) {
  std::vector<Table> steps = root.take_tables("step");
  if (steps.empty() || steps.size() > most_steps)
    scenario::refuse(root.where, "lessons.error.step_count", text::arg("limit", most_steps));
  return steps;
}

// A list of lessons runs nothing, so what it shows can hold no figure.
Text without_figures(Text written) {
  const Text::Version& english = written.in(text::Language::english);
  for (const Text::Piece& piece : english.pieces) {
    if (piece.blank) {
      scenario::refuse(english.where, "lessons.error.no_figure_here",
                       text::arg("figure", piece.span.words));
    }
  }
  return written;
}

sim::Subject subject_in(const scenario::Entry& entry, const scenario::Scenario& scenario) {
  if (scenario.lab == scenario::Lab::messaging) {
    const auto id = entry.read(scenario::types::number(1, scenario.workload.size())).number;
    return {static_cast<std::uint32_t>(*id)};
  }
  if (scenario.lab == scenario::Lab::batch) {
    const scenario::Date date{
        static_cast<std::uint32_t>(entry.read(scenario::types::date()).number.value_or(0))};
    if (std::ranges::count(scenario.batch.orders->rows, date, &scenario::Order::date) > 0)
      return date;
  }
  scenario::refuse(entry.where, "lessons.error.nothing_to_select");
}

// As the lane spells them.
std::vector<std::string> settings_named(const scenario::Entry& entry, const scenario::Lane& lane) {
  std::vector<std::string> known;
  known.reserve(lane.settings.size());
  for (const scenario::SettingValue& setting : lane.settings) known.push_back(setting.key);
  std::vector<std::string> keys;
  for (const std::string& written : entry.items) {
    const auto found = std::ranges::find_if(known, [&](const std::string& key) {
      return scenario::same_name(key, scenario::trim(written));
    });
    if (found == known.end()) {
      scenario::refuse(entry.where, "lessons.error.no_such_setting", text::arg("key", written),
                       text::arg("nearest", scenario::nearest(written, known)));
    }
    keys.push_back(*found);
  }
  return keys;
}

class StepReader {
 public:
  explicit StepReader(const LessonEntry& lesson) : stage_(lesson) {}

  void take_opening(Table& root) { stage_.take_scenario(root); }

  Step read(Table table) {
    Step step{kind_of(table), table.where};
    const bool is_new_stage = stage_.take_scenario(table);
    if (!stage_.has_scenario()) scenario::refuse(table.where, "lessons.error.no_scenario");
    if (is_new_stage) left_at_ = {};
    step.keeps_stage =
        step.kind == StepKind::remember && !is_new_stage && table.find("at") == nullptr;
    take_staging(table, step);

    if (step.kind == StepKind::predict) {
      step.prediction = take_prediction(table, stage_.outcomes(), stage_.lane());
      step.text = step.prediction->question;
      step.awaits = Awaited::answer;
    } else {
      step.text = take_needed_text(table, name_of(step.kind));
      step.text.fill(stage_.outcomes(), stage_.lane());
      if (step.kind == StepKind::fix || step.kind == StepKind::break_it) {
        take_task(table, step);
      } else {
        take_watching(table, step);
      }
    }
    table.allow_only(keys_of(step.kind));
    return step;
  }

 private:
  const scenario::Lane& lane() const { return stage_.outcomes().settings(stage_.lane()); }
  const analysis::Run& run() const { return stage_.outcomes().run(stage_.lane()); }

  sim::Instant usual_instant(const Step& step) const {
    if (step.kind == StepKind::watch) return left_at_ == sim::never ? sim::Instant{} : left_at_;
    if (step.target && step.target->packet) {
      // Halfway along its wire, where it can be seen.
      return run().trace.at(step.target->packet.value).time + lane().scenario.latency.shortest / 2;
    }
    if (step.kind == StepKind::predict) return {};
    return step.kind == StepKind::story ? left_at_ : sim::never;
  }

  void take_staging(Table& table, Step& step) {
    step.staging = stage_.staging();
    const scenario::ValueType words = scenario::types::free_text();
    if (const auto tab = take_entry(table, "tab"))
      step.staging.tab = tab_named(tab->text_for(words), lane().scenario.lab, tab->where);
    if (const auto point = take_entry(table, "point")) {
      step.target =
          find_target(point->text_for(words), stage_.outcomes(), stage_.lane(), point->where);
      if (step.target->kind == TargetKind::tab && !step.staging.tab)
        step.staging.tab = step.target->tab;
    } else if (step.kind == StepKind::watch) {
      step.target = Target{.kind = TargetKind::play, .lane = stage_.lane()};
    }
    step.staging.at = stage_.take_instant(table, "at").value_or(usual_instant(step));
    left_at_ = step.staging.at;
  }

  void take_watching(Table& table, Step& step) {
    if (const auto select = take_entry(table, "select")) {
      step.selects = subject_in(*select, lane().scenario);
      step.awaits = Awaited::selection;
    } else if (step.kind == StepKind::watch) {
      step.until = stage_.take_instant(table, "until").value_or(sim::never);
      if (step.until <= step.staging.at) scenario::refuse(step.where, "lessons.error.no_playing");
      step.awaits = Awaited::playing;
      left_at_ = step.until;
    }
  }

  // Leaves the stage solved, for the steps that follow.
  void take_task(Table& table, Step& step) {
    Task task{
        .lane = stage_.lane(), .start = lane(), .takes_faults = step.kind == StepKind::break_it};
    if (const auto change = take_entry(table, "change"))
      task.settings = settings_named(*change, lane());
    task.goal = scenario::read_expectations(table.take_section("goal"), lane().scenario);
    task.hint = take_needed_text(table, "hint");
    task.hint.fill(stage_.outcomes(), stage_.lane());
    task.done = take_text(table, "done");
    Table solution = table.take_section("solution");
    task.solution = take_change(solution);
    solution.allow_only({"set", "add"});
    table.allow_only(keys_of(step.kind));
    if (task.goal.empty() || task.solution.empty()) {
      scenario::refuse(step.where, "lessons.error.lacks",
                       text::arg("key", task.goal.empty() ? "goal" : "solution"));
    }
    if (analysis::unmet_expectations(task.goal, run().report).empty())
      scenario::refuse(task.goal.front().where, "lessons.error.goal_met_at_first");

    const std::vector<std::size_t> idle_before = run().report.unfired_faults;
    stage_.apply(task.solution, solution.where);
    task.takes_actions = lane().scenario.actions.size() > task.start.scenario.actions.size();
    for (std::size_t index = 0; index < task.start.scenario.faults.size(); ++index) {
      if (std::ranges::count(idle_before, index + 1) == 0 &&
          std::ranges::count(run().report.unfired_faults, index + 1) == 0) {
        task.must_strike.push_back(index);
      }
    }
    const Verdict verdict = judge(task, lane(), run().report);
    if (verdict.standing != Standing::met) {
      scenario::refuse(solution.where, "lessons.error.solution_fails",
                       text::arg("reasons", scenario::join(verdict.reasons, " ")));
    }
    task.done.fill(lane(), run().report);
    step.task = std::move(task);
    step.awaits = Awaited::task;
  }

  StageReader stage_;
  sim::Instant left_at_;  // by the step before
};

}  // namespace

std::vector<const Text*> Step::texts() const {
  std::vector<const Text*> all = prediction ? prediction->texts() : std::vector{&text};
  if (task) all.insert(all.end(), {&task->hint, &task->done});
  std::erase_if(all, [](const Text* one) { return one->empty(); });
  return all;
}

LessonEntry read_lesson_entry(std::string name, scenario::SourceText source) {
  Table root = parse_course_document(source);
  std::vector<Table> steps = take_steps(root);
  LessonEntry entry{.name = std::move(name),
                    .title = without_figures(take_needed_text(root, "title")),
                    .part = without_figures(take_text(root, "part")),
                    .steps = steps.size(),
                    .source = std::move(source)};
  root.allow_only(
      {"format", "title", "part", "step", "scenario", "lanes.id", "lane", "view", "set", "add"});
  for (Table& step : steps) {
    const StepKind kind = kind_of(step);
    if (kind == StepKind::predict) ++entry.predictions;
    if (kind == StepKind::remember)
      entry.takeaway = without_figures(take_needed_text(step, name_of(kind)));
  }
  return entry;
}

Lesson read_lesson(const LessonEntry& entry, const Glossary& glossary) {
  Table root = scenario::parse_document(entry.source);
  Lesson lesson{entry};
  StepReader reader(entry);
  std::vector<Table> steps = take_steps(root);
  reader.take_opening(root);
  for (Table& table : steps) {
    lesson.steps.push_back(reader.read(std::move(table)));
    for (const Text* written : lesson.steps.back().texts()) glossary.check(*written);
  }
  return lesson;
}

}  // namespace acklab::course
