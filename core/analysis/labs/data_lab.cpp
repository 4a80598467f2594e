#include "core/analysis/labs/data_lab.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/batch/batch_lab.hpp"
#include "core/analysis/checker.hpp"
#include "core/analysis/lake/lake_lab.hpp"
#include "core/analysis/record_names.hpp"
#include "core/analysis/report_names.hpp"
#include "core/analysis/run_size.hpp"

namespace acklab::analysis {
namespace {

using scenario::Promise;

// These runs cannot tell how far along they are, but can be given up.
class Interruptible final : public sim::Observer {
 public:
  explicit Interruptible(const Watcher& watch) : watch_(watch) {}

  bool observe(sim::RecordId id, const sim::Record& /*record*/) override {
    return id.value % 64 != 0 || !watch_ || watch_(0);
  }

 private:
  const Watcher& watch_;
};

bool keeps(Promise promise, const GroupReport& group) {
  const bool has_all = group.lost.empty() && group.pending.empty() && group.failed == 0;
  switch (promise) {
    case Promise::no_loss:
      return group.lost.empty();
    case Promise::no_duplicates:
      return group.duplicates == 0;
    case Promise::progress:
      return has_all;
    case Promise::right_state:
      return group.overcharged == 0 && group.undercharged == 0;
    case Promise::order:
      break;
  }
  return true;
}

}  // namespace

Run DataLab::run(const scenario::Scenario& scenario, const Watcher& watch) const {
  Run played = blank_run(scenario);
  Interruptible observer(watch);
  play(scenario, observer, played);
  return played;
}

const DataLab* data_lab(scenario::Lab lab) {
  static const BatchLab batch;
  static const LakeLab lake;
  if (lab == scenario::Lab::batch) return &batch;
  return lab == scenario::Lab::lake ? &lake : nullptr;
}

Run blank_run(const scenario::Scenario& scenario) {
  return {{scenario::cast_of(scenario), scenario::Messages(scenario)}, {.lab = scenario.lab}};
}

void take_result(sim::RunResult result, Run& run) {
  Report& report = run.report;
  if (result.ending != sim::Ending::idle)
    report.status = result.ending == sim::Ending::time_up ? Status::stopped : Status::limit;
  report.end = result.end;
  report.trace_hash = result.trace_hash;
  report.unfired_faults = unfired_faults_of(result);
  run.trace = std::move(result.trace);
  run.points = std::move(result.points);
}

void finish_report(const scenario::Scenario& scenario, GroupReport group, Run& run) {
  std::ranges::copy_if(scenario.promises, std::back_inserter(group.broken),
                       [&](Promise promise) { return !keeps(promise, group); });
  std::ranges::stable_sort(group.anomalies, {}, &Anomaly::record);
  run.report.sent = group.sent;
  // A lake's files are written once, and then remembered; orders are loaded for every run.
  run.report.requests =
      run.trace.size() + size_of_run(scenario) / (scenario.lab == scenario::Lab::lake ? 20 : 2);
  run.report.groups = {std::move(group)};
}

std::string anomaly_words(AnomalyKind kind, scenario::Date date) {
  return text::say(
      fmt::format("labs.anomaly.{}", name_of(kind)),
      text::arg("what", date ? scenario::spell_date(date) : text::say("labs.anomaly.rows")));
}

std::string key_for(const sim::Record& record, Voice voice, std::string_view variant) {
  constexpr auto voices = std::to_array<std::string_view>({"event", "told", "caption"});
  for (const std::string_view entry : {variant, std::string_view("usual")}) {
    std::string key =
        fmt::format("{}.{}.{}.{}", name_of(*lab_of(record)),
                    voices.at(static_cast<std::size_t>(voice)), kind_name(record), entry);
    if (text::has_phrase(key)) return key;
  }
  return {};
}

}  // namespace acklab::analysis
