#include "app/cli/reported_run.hpp"

#include <algorithm>
#include <ranges>

#include "core/scenario/fault_text.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::cli {
namespace {

using text::arg;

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

void warn_of_unfired_faults(const scenario::ScenarioFile& file,
                            const std::vector<LaneResult>& results, const Console& console) {
  for (std::size_t index = 0; index < file.fault_locations.size(); ++index) {
    std::vector<std::string> lanes;
    for (const LaneResult& result : results) {
      if (std::ranges::binary_search(result.report.unfired_faults, index + 1)) {
        lanes.push_back(result.lane->name);
      }
    }
    if (lanes.empty()) continue;
    console.warn(remark(file.fault_locations[index],
                        lanes.front().empty() ? "cli.unfired" : "cli.unfired_in",
                        arg("number", index + 1), arg("lanes", scenario::join(lanes)),
                        arg("fault", scenario::describe(file.base.scenario.faults[index]))));
  }
}

}  // namespace acklab::cli
