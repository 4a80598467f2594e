#include "core/analysis/search/trial.hpp"

#include <algorithm>

namespace acklab::analysis {

bool is_judged(const scenario::Scenario& scenario, scenario::GroupId group) {
  if (scenario.lab != scenario::Lab::messaging) return true;
  const scenario::ConsumerSettings& own = scenario.consumers[group.value];
  return own.handler != scenario::HandlerKind::forward ||
         std::ranges::count(scenario.consumers, own.to, &scenario::ConsumerSettings::from) == 0;
}

Trials::Trials(scenario::Scenario scenario)
    : scenario_(std::move(scenario)), own_faults_(scenario_.faults.size()) {
  // A file takes new faults straight after its own, and so before the actions that follow those.
  for (scenario::Action& action : scenario_.actions) {
    if (action.faults_before >= own_faults_) action.faults_before = SIZE_MAX;
  }
}

void Trials::clear_plan() {
  scenario_.faults.resize(own_faults_);
}

Run Trials::run(sim::Keep keep) const {
  return analysis::run(scenario_, keep, {}, store::Backend::memory);
}

Outcome outcome_of(const scenario::Scenario& scenario, const Report& report) {
  Outcome outcome{.status = report.status};
  if (report.script_error) outcome.script_error = report.script_error->text();
  for (std::size_t index = 0; index < report.groups.size(); ++index) {
    if (!is_judged(scenario, scenario::GroupId::at(index))) continue;
    const GroupReport& group = report.groups[index];
    outcome.broken.insert(outcome.broken.end(), group.broken.begin(), group.broken.end());
    outcome.lost += group.lost.size();
    outcome.duplicates += group.duplicates;
    outcome.order_breaks += group.order_breaks;
    outcome.dead_lettered += group.dead_lettered.size();
    outcome.pending += group.pending.size();
    outcome.failed += group.failed;
  }
  std::ranges::sort(outcome.broken);
  outcome.broken.erase(std::ranges::unique(outcome.broken).begin(), outcome.broken.end());
  return outcome;
}

Outcome Trials::judge(const Report& report) const {
  Outcome outcome = outcome_of(scenario_, report);
  outcome.all_struck = report.unfired_faults.empty() || report.unfired_faults.back() <= own_faults_;
  return outcome;
}

Outcome try_plan(const scenario::Scenario& scenario, std::span<const sim::Fault> plan) {
  Trials trials(scenario);
  for (const sim::Fault& fault : plan) trials.add(fault);
  return trials.judge(trials.run(sim::Keep::nothing).report);
}

}  // namespace acklab::analysis
