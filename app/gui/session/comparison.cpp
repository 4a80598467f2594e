#include "app/gui/session/comparison.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "app/gui/words/lane_words.hpp"
#include "core/export/run_file/run_file.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::gui {
namespace {

using Lanes = std::vector<std::shared_ptr<const LaneRun>>;

std::shared_ptr<const Comparison> on_one_clock(const Draft& draft,
                                               const scenario::ScenarioFile& file, Lanes lanes,
                                               std::string_view actions_of) {
  std::vector<const analysis::Run*> runs;
  std::vector<const analysis::Timeline*> timelines;
  for (const auto& lane : lanes) {
    runs.push_back(&lane->run);
    timelines.push_back(&lane->timeline);
  }
  analysis::PlaybackClock clock(timelines);
  std::vector<analysis::Marker> markers = analysis::find_markers(runs, clock);
  std::vector<Traits> traits = contrast(lanes);
  return std::make_shared<const Comparison>(Comparison{
      draft, file.base.scenario, file.warnings, std::move(lanes), std::move(clock),
      std::move(markers), find_fault_spots(runs), scenario::actions_of(draft.source, actions_of),
      analysis::first_differing_effect(timelines), std::move(traits), file.stops});
}

// Reports one of several equal parts of the work.
Watcher part_of(const Watcher& watch, std::size_t part, std::size_t parts) {
  return [=](float done) {
    return !watch || watch((static_cast<float>(part) + done) / static_cast<float>(parts));
  };
}

void go_on(const Watcher& watch, float done) {
  if (watch && !watch(done)) throw Cancelled{};
}

analysis::Run run_to_the_end(const scenario::Scenario& scenario, const Watcher& watch) {
  analysis::Run run = analysis::run(scenario, sim::Keep::trace, watch);
  go_on(watch, 0);
  return run;
}

// The lanes that a file implies differ from its base scenario in one setting alone.
std::shared_ptr<const LaneRun> run_base(const scenario::Lane& base, const Lanes& implied,
                                        const Watcher& watch) {
  for (const auto& twin : implied) {
    const auto [key, value] = *twin->lane.implied_by;
    if (base.setting(key)->value == value) return std::make_shared<LaneRun>(base, *twin);
  }
  return std::make_shared<LaneRun>(base, watch);
}

// A run file does not hold a script's variables. If the run is the same again, they are its own.
std::shared_ptr<const analysis::Run> with_script_notes(
    const std::shared_ptr<const exports::StoredRun>& stored) {
  if (std::ranges::count(stored->run.trace, sim::Code(messaging::Event::script_called),
                         &sim::Record::kind) > 0) {
    auto again = std::make_shared<const analysis::Run>(
        analysis::run(stored->lane.scenario, sim::Keep::trace));
    if (again->report.trace_hash == stored->run.report.trace_hash) return again;
  }
  return {stored, &stored->run};
}

std::shared_ptr<const Runs> stored_alone(const Draft& draft, scenario::ScenarioFile file) {
  if (const auto warning = exports::revision_warning(*draft.stored))
    file.warnings.push_back(*warning);
  const auto alone =
      on_one_clock(draft, file, {std::make_shared<LaneRun>(draft.stored)}, draft.stored->lane.name);
  return std::make_shared<const Runs>(Runs{alone, {alone}, file.has_own_lanes});
}

}  // namespace

struct LaneRun::Outcome {
  Outcome(scenario::Scenario settings, std::shared_ptr<const analysis::Run> of)
      : scenario(std::move(settings)),
        run(std::move(of)),
        timeline(analysis::fold_trace(*run)),
        database(analysis::fold_database(scenario, *run)),
        sequence(analysis::sequence::sequence_of(scenario, *run)),
        diagram(lay_out(sequence)) {
    if (scenario.lab != scenario::Lab::lake) return;
    study = {lake::study_layouts(scenario.lake.all_rows(), scenario.lake.query),
             lake::project(scenario.lake.rows_per_file)};
  }

  // Each points into those before it.
  scenario::Scenario scenario;
  std::shared_ptr<const analysis::Run> run;
  analysis::Timeline timeline;
  analysis::Database database;
  analysis::sequence::Sequence sequence;
  analysis::sequence::Layout diagram;
  LakeStudy study;
};

LaneRun::LaneRun(std::shared_ptr<const Outcome> outcome, scenario::Lane settings)
    : outcome_(std::move(outcome)),
      lane(std::move(settings)),
      run(*outcome_->run),
      timeline(outcome_->timeline),
      database(outcome_->database),
      diagram(outcome_->diagram),
      study(outcome_->study) {}

LaneRun::LaneRun(const scenario::Lane& settings, const Watcher& watch)
    : LaneRun(std::make_shared<const Outcome>(
                  settings.scenario,
                  std::make_shared<const analysis::Run>(run_to_the_end(settings.scenario, watch))),
              settings) {}

LaneRun::LaneRun(const std::shared_ptr<const exports::StoredRun>& stored)
    : LaneRun(std::make_shared<const Outcome>(stored->lane.scenario, with_script_notes(stored)),
              stored->lane) {}

LaneRun::LaneRun(scenario::Lane settings, const LaneRun& twin)
    : LaneRun(twin.outcome_, std::move(settings)) {}

std::optional<std::size_t> Runs::find(std::string_view lane_name) const {
  for (std::size_t index = 0; index < alone.size(); ++index) {
    if (scenario::same_name(lane(index).lane.name, lane_name)) return index;
  }
  return std::nullopt;
}

std::optional<scenario::BrokerKind> Comparison::broker() const {
  if (base.lab != scenario::Lab::messaging) return std::nullopt;
  const scenario::BrokerKind first = lanes.front()->lane.scenario.broker;
  const auto has_it = [first](const auto& lane) { return lane->lane.scenario.broker == first; };
  return std::ranges::all_of(lanes, has_it) ? std::optional(first) : std::nullopt;
}

bool Comparison::plans(const sim::Fault& fault) const {
  const std::string spelling = scenario::to_toml(fault);
  return std::ranges::any_of(base.faults, [&](const sim::Fault& planned) {
    return planned.subject == fault.subject && scenario::to_toml(planned) == spelling;
  });
}

bool Comparison::strikes(std::size_t fault_position) const {
  return std::ranges::any_of(lanes, [fault_position](const auto& lane) {
    return std::ranges::count(lane->run.report.unfired_faults, fault_position + 1) == 0;
  });
}

bool Comparison::differs_only_in_latency() const {
  const auto score_of = [](const auto& lane) {
    const analysis::GroupReport& report = lane->run.report.last_group();
    return std::tuple(report.total, report.lost.size(), report.duplicates, report.order_breaks);
  };
  const auto latency_of = [](const auto& lane) {
    const analysis::GroupReport& report = lane->run.report.last_group();
    return std::pair(report.latency_p50, report.latency_p99);
  };
  const auto all_share = [this](auto value_of) {
    return std::ranges::count(lanes, value_of(lanes.front()), value_of) == std::ssize(lanes);
  };
  return all_share(score_of) && !all_share(latency_of);
}

scenario::ScenarioFile load_to_show(const Draft& draft) {
  scenario::ScenarioFile file = scenario::load(draft.source, draft.options);
  if (file.lanes.empty()) file.lanes.push_back(file.base);
  std::uint64_t messages = 0;
  for (const scenario::Lane& lane : file.lanes) messages += lane.scenario.workload.size();
  if (messages > most_messages_shown) {
    scenario::refuse({draft.source.name}, "window.error.too_many_messages",
                     text::arg("count", messages), text::arg("limit", most_messages_shown));
  }
  return file;
}

std::shared_ptr<const Runs> run_lanes(Draft draft, const Watcher& watch) {
  // The options' own errors and warnings name the options, which the text could not.
  scenario::ScenarioFile file = load_to_show(draft);
  if (!draft.options.overrides.empty() || !draft.options.configs.empty()) {
    draft.source = scenario::with_options(draft.source, std::exchange(draft.options, {}));
    std::vector<std::string> warnings = std::move(file.warnings);
    file = load_to_show(draft);
    file.warnings = std::move(warnings);
  }
  if (draft.stored) return stored_alone(draft, std::move(file));
  file.warnings.insert(file.warnings.end(), file.lanes_left_out.begin(), file.lanes_left_out.end());

  const std::size_t parts = file.lanes.size() + 1;
  Lanes lanes;
  for (const scenario::Lane& lane : file.lanes) {
    lanes.push_back(std::make_shared<LaneRun>(lane, part_of(watch, lanes.size(), parts)));
  }
  const Watcher last_part = part_of(watch, lanes.size(), parts);
  Runs runs{on_one_clock(draft, file, lanes, {}), {}, file.has_own_lanes};
  if (!file.has_own_lanes && !lanes.front()->lane.name.empty()) {
    lanes.insert(lanes.begin(), run_base(file.base, lanes, last_part));
  }
  for (const auto& lane : lanes) {
    go_on(last_part, static_cast<float>(runs.alone.size()) / static_cast<float>(lanes.size()));
    runs.alone.push_back(on_one_clock(draft, file, {lane}, lane->lane.name));
  }
  return std::make_shared<const Runs>(std::move(runs));
}

std::optional<sim::Instant> first_difference(const Comparison& one, const Comparison& other) {
  if (one.lanes.size() != other.lanes.size()) return sim::Instant{};
  const auto alike = [](const sim::Record& a, const sim::Record& b) {
    return a.time == b.time && a.kind == b.kind && a.detail == b.detail && a.subject == b.subject;
  };
  sim::Instant first = sim::never;
  for (std::size_t lane = 0; lane < one.lanes.size(); ++lane) {
    const std::vector<sim::Record>& ours = one.lanes[lane]->run.trace;
    const std::vector<sim::Record>& theirs = other.lanes[lane]->run.trace;
    const auto [our, their] = std::ranges::mismatch(ours, theirs, alike);
    if (our != ours.end()) first = std::min(first, our->time);
    if (their != theirs.end()) first = std::min(first, their->time);
  }
  return first == sim::never ? std::nullopt : std::optional(first);
}

}  // namespace acklab::gui
