#pragma once

#include <cstddef>

#include "app/cli/commands.hpp"
#include "core/analysis/explain/explanation.hpp"

namespace acklab::cli {

inline constexpr std::size_t most_anomalies_explained = 100;  // of each consumer group

struct LaneResult {
  const scenario::Lane* lane = nullptr;
  analysis::Report report;
  // For each consumer group, those of its first anomalies. Empty if none were asked for.
  std::vector<std::vector<analysis::Explanation>> explanations;
};

// Runs it for its report, and keeps the trace only if --json will explain anomalies from it.
analysis::Run run_to_report(const scenario::Scenario& scenario, const Options& options);

// With the explanations of its first anomalies, if the report lists them and --json will print it.
LaneResult result_of(const scenario::Lane& lane, const analysis::Run& run, const Options& options);

void warn_of_unfired_faults(const scenario::ScenarioFile& file,
                            const std::vector<LaneResult>& results, const Console& console);

}  // namespace acklab::cli
