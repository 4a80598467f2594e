#include "core/export/run_file/replay.hpp"

#include <algorithm>
#include <tuple>

#include "core/analysis/record_names.hpp"
#include "core/messaging/names.hpp"
#include "core/messaging/revision.hpp"

namespace acklab::exports {
namespace {

using scenario::Field;

// What happened to the messages and the money. Timing and traffic may shift between revisions.
constexpr std::array outcome_fields{
    Field::status,       Field::sent,           Field::stored_twice,   Field::handled,
    Field::redeliveries, Field::effects,        Field::duplicates,     Field::order_breaks,
    Field::gaps,         Field::dead_lettered,  Field::pending,        Field::lost,
    Field::refused,      Field::lost_after_ack, Field::phantoms,       Field::total,
    Field::overcharged,  Field::undercharged,   Field::expected_total, Field::balances,
    Field::broken};

std::optional<std::string> spelled(const analysis::Run& run, std::size_t index) {
  if (index >= run.trace.size()) return std::nullopt;
  return analysis::spell(run.topology, sim::RecordId::at(index), run.trace[index]);
}

std::optional<RecordDifference> first_difference(const analysis::Run& stored,
                                                 const analysis::Run& replayed) {
  const auto fields = [](const sim::Record& r) {
    return std::tie(r.time, r.kind, r.detail, r.node, r.peer, r.place, r.subject, r.item, r.value,
                    r.trigger, r.reason);
  };
  const std::size_t common = std::min(stored.trace.size(), replayed.trace.size());
  std::size_t index = 0;
  // Names decide, since a release may number its nodes and places otherwise.
  while (index < common && (fields(stored.trace[index]) == fields(replayed.trace[index]) ||
                            spelled(stored, index) == spelled(replayed, index))) {
    ++index;
  }
  if (index == stored.trace.size() && index == replayed.trace.size()) return std::nullopt;
  return RecordDifference{sim::RecordId::at(index), spelled(stored, index),
                          spelled(replayed, index)};
}

std::vector<OutcomeDifference> differing_outcomes(const analysis::Report& stored,
                                                  const analysis::Report& replayed) {
  const std::vector<ReportRow> before = rows_of(stored);
  std::vector<OutcomeDifference> differences;
  for (const ReportRow& row : rows_of(replayed)) {
    if (std::ranges::count(outcome_fields, row.field) == 0 && !stored.figures.contains(row.field))
      continue;
    // An edited file of a data lab is not judged, and so has no outcome.
    if (stored.groups.empty() && row.field != Field::status) continue;
    const auto old = std::ranges::find_if(before, [&](const ReportRow& other) {
      return other.field == row.field && other.consumer == row.consumer;
    });
    const Cell was = old == before.end() ? Cell{} : old->value;
    if (was != row.value) differences.push_back({row.consumer, row.field, was, row.value});
  }
  return differences;
}

}  // namespace

std::string OutcomeDifference::path() const {
  return (consumer.empty() ? "" : "consumers." + consumer + ".") + std::string(info_of(field).name);
}

Replay replay(const std::string& path) {
  const StoredRun stored = read_run_file(path);
  if (!stored.altered_table) check_is_sound(stored);
  Replay result{.stored_revision = stored.model_revision,
                .compares_traces = stored.model_revision == messaging::model_revision,
                .stored_records = stored.run.trace.size(),
                .stored_hash = stored.run.report.trace_hash,
                .altered_table = stored.altered_table};
  // A scenario that was edited into a huge one is not worth running to find that it differs.
  if (stored.lane.scenario.workload.size() > most_messages_saved) check_is_sound(stored);

  const analysis::Run run = analysis::run(stored.lane.scenario, sim::Keep::trace);
  result.replayed_records = run.trace.size();
  result.replayed_hash = run.report.trace_hash;
  if (result.compares_traces) result.first_difference = first_difference(stored.run, run);
  result.outcomes = differing_outcomes(stored.run.report, run.report);
  if (result.matches()) check_is_sound(stored);
  return result;
}

}  // namespace acklab::exports
