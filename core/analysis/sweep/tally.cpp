#include "core/analysis/sweep/tally.hpp"

#include <algorithm>

#include "core/analysis/search/trial.hpp"

namespace acklab::analysis::sweep {
namespace {

std::optional<double> in_milliseconds(std::optional<sim::Duration> span) {
  if (!span) return std::nullopt;
  return static_cast<double>(span->micros) / 1000;
}

}  // namespace

Digest::Digest(const scenario::Scenario& scenario, const Report& report)
    : status(report.status), trace_hash(report.trace_hash) {
  const Outcome outcome = outcome_of(scenario, report);
  is_broken = outcome.breaks_promise();
  anomalies = {outcome.lost, outcome.duplicates, outcome.order_breaks, outcome.dead_lettered,
               outcome.pending};
  for (std::size_t index = 0; index < report.groups.size(); ++index) {
    if (is_judged(scenario, scenario::GroupId::at(index))) messages += report.groups[index].sent;
  }
  if (report.lab != scenario::Lab::messaging) return;
  const GroupReport& group = report.last_group();
  costs = {in_milliseconds(group.latency_p50), in_milliseconds(group.latency_p99),
           group.throughput_per_second,
           static_cast<double>(report.requests) / std::max(report.sent, 1U)};
}

void Tally::add(std::uint64_t seed, const Digest& run) {
  if (runs == 0) only_trace = run.trace_hash;
  if (only_trace != run.trace_hash) only_trace.reset();
  ++runs;
  messages = run.messages;
  if (run.is_broken && ++broken_runs == 1) first_broken_seed = seed;
  if (run.status == Status::stuck) ++stuck_runs;
  if (run.status == Status::limit) ++limit_runs;
  for (std::size_t kind = 0; kind < anomalies.size(); ++kind) {
    anomalies.at(kind).add(static_cast<double>(run.anomalies.at(kind)));
  }
  for (std::size_t kind = 0; kind < costs.size(); ++kind) {
    if (const std::optional<double> cost = run.costs.at(kind)) costs.at(kind).add(*cost);
  }
}

}  // namespace acklab::analysis::sweep
