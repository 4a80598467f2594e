#include "app/cli/reported_run.hpp"

#include <ranges>

namespace acklab::cli {
namespace {

bool explains_anomalies(const scenario::Scenario& scenario, const Options& options) {
  return options.json && scenario.workload.size() <= analysis::longest_listed_workload;
}

}  // namespace

analysis::Run run_to_report(const scenario::Scenario& scenario, const Options& options) {
  const auto keep = explains_anomalies(scenario, options) ? sim::Keep::trace : sim::Keep::nothing;
  return analysis::run(scenario, keep, {}, options.store);
}

LaneResult result_of(const scenario::Lane& lane, const analysis::Run& run, const Options& options) {
  LaneResult result{&lane, run.report};
  if (!explains_anomalies(lane.scenario, options)) return result;
  const analysis::Evidence evidence(lane.scenario, run);
  for (const analysis::GroupReport& group : run.report.groups) {
    const auto id = scenario::GroupId::at(result.explanations.size());
    std::vector<analysis::Explanation>& explanations = result.explanations.emplace_back();
    for (const auto& anomaly : group.anomalies | std::views::take(most_anomalies_explained)) {
      analysis::Question question = question_about(anomaly, id);
      // A loss that only the end of the run shows has no record of its own.
      question.record = std::min(question.record, sim::RecordId::at(run.trace.size() - 1));
      explanations.push_back(explain(evidence, question));
    }
  }
  return result;
}

}  // namespace acklab::cli
