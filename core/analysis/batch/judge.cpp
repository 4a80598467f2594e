#include <algorithm>

#include "core/analysis/batch/batch_run.hpp"
#include "core/analysis/labs/data_lab.hpp"
#include "core/scenario/data_labs/orders.hpp"

// A date that a run failed to write is not lost: someone has been told, as of a dead letter. It is
// lost if its rows were taken away, or if it is short and every run for it has succeeded.
namespace acklab::analysis {
namespace {

using scenario::Field;

constexpr std::size_t most_differences_listed = 1000;

// Runs that are neither done nor out of retries.
std::vector<batch::RunId> unfinished_runs(const BatchRun& folded,
                                          std::span<const sim::Record> trace) {
  std::vector<bool> has_ended(folded.runs.size());
  for (const sim::Record& record : trace) {
    if (record.kind == batch::Event::try_succeeded || record.kind == batch::Event::run_failed) {
      has_ended.at(folded.pool[batch::TryId{record.item}].run.value) = true;
    }
  }
  std::vector<batch::RunId> runs;
  for (std::size_t run = 0; run < has_ended.size(); ++run) {
    if (!has_ended[run]) runs.push_back(batch::RunId::at(run));
  }
  return runs;
}

void judge_dates(const BatchRun& folded, const Run& run, std::span<const batch::RunId> unfinished,
                 GroupReport& group) {
  const std::vector<Anomaly> failures = group.anomalies;
  const bool was_cut_short =
      run.report.status == Status::stopped || run.report.status == Status::limit;
  for (const auto& [date, history] : folded.dates) {
    const DateStanding& standing = history.latest();
    const sim::RecordId change = folded.last_change.at(date);
    if (standing.extra_rows > 0) {
      sim::RecordId repeat{0};
      for (std::size_t row = 0; row < folded.rows.size(); ++row) {
        if (folded.rows[row].date == date && !folded.rows.ended(row))
          repeat = folded.rows[row].commit;
      }
      group.anomalies.push_back({AnomalyKind::duplicate, date, repeat});
    }
    if (!standing.is_short) continue;
    const auto is_for_it = [&, its = date](batch::RunId id) { return folded.covers(id, its); };
    const bool was_reported = std::ranges::any_of(failures, [&](const Anomaly& failure) {
      return failure.record > change &&
             is_for_it(folded.pool[batch::TryId{run.trace[failure.record.value].item}].run);
    });
    if (was_cut_short || (!standing.is_hole && std::ranges::any_of(unfinished, is_for_it))) {
      group.pending.push_back(date);
    } else if (standing.is_hole || !was_reported) {
      group.lost.push_back(date);
      group.anomalies.push_back(
          {AnomalyKind::lost, date,
           change.value > 0 ? change : sim::RecordId::at(run.trace.size() - 1)});
    }
  }
}

Rows table_at_end(const BatchRun& folded) {
  Rows rows;
  for (std::size_t row = 0; row < folded.rows.size(); ++row) {
    if (!folded.rows.ended(row)) rows.push_back(folded.pool[folded.rows[row].image].cells);
  }
  std::ranges::sort(rows);
  return rows;
}

// The table's name, the cells, and how many such rows there are after one run and after two.
Rows differing_rows(const batch::Pool& pool) {
  Rows rows;
  for (const auto& [row, once, twice] : pool.rerun.differences) {
    if (rows.size() == most_differences_listed) break;
    std::vector<store::Cell>& cells = rows.emplace_back(row.cells);
    cells.insert(cells.begin(), pool[row.shape].name);
    cells.insert(cells.end(), {once, twice});
  }
  return rows;
}

std::map<Field, Figure> figures_of(const BatchRun& folded, const GroupReport& group) {
  const BatchTally& tally = folded.tally.latest();
  std::vector<std::string> missing;
  for (const auto& [date, history] : folded.dates) {
    if (date && history.latest().is_short) missing.push_back(scenario::spell_date(date));
  }
  std::vector<std::string> errors = folded.pool.errors;
  std::ranges::sort(errors);
  errors.erase(std::ranges::unique(errors).begin(), errors.end());
  return {{Field::rows, tally.rows},
          {Field::orders, tally.orders},
          {Field::revenue, tally.revenue},
          {Field::expected_revenue, group.expected_total},
          {Field::overcounted, group.overcharged},
          {Field::undercounted, group.undercharged},
          {Field::table, table_at_end(folded)},
          {Field::missing_dates, missing},
          {Field::hole_ms, folded.hole_time.micros / sim::milliseconds(1).micros},
          {Field::runs, std::ssize(folded.runs)},
          {Field::tries, std::ssize(folded.tries)},
          {Field::failed_runs, tally.failed_runs},
          {Field::rows_rewritten, tally.rewritten},
          {Field::sql_errors, errors},
          {Field::idempotent, folded.pool.rerun.is_idempotent()},
          {Field::differing_rows, differing_rows(folded.pool)}};
}

}  // namespace

void judge_batch(const scenario::Scenario& scenario, batch::Pool pool, Run& run) {
  run.batch =
      std::make_shared<const BatchRun>(fold_batch(scenario.batch, std::move(pool), run.trace));
  const BatchRun& folded = *run.batch;
  const BatchTally& tally = folded.tally.latest();
  GroupReport group{.name = std::string(batch::result_table),
                    .sent = static_cast<std::uint32_t>(dates_of(*scenario.batch.orders).size()),
                    .duplicates = static_cast<std::uint64_t>(tally.extra_rows),
                    .failed = static_cast<std::uint64_t>(tally.failed_runs),
                    .total = tally.revenue,
                    .overcharged = tally.over};
  for (const scenario::Order& order : scenario.batch.orders->rows)
    group.expected_total += order.revenue();
  group.undercharged = tally.under + (group.expected_total - tally.truth);
  for (std::size_t index = 0; index < run.trace.size(); ++index) {
    if (run.trace[index].kind == batch::Event::run_failed)
      group.anomalies.push_back({AnomalyKind::failed, {}, sim::RecordId::at(index)});
  }
  const std::vector<batch::RunId> unfinished = unfinished_runs(folded, run.trace);
  if (run.report.status == Status::drained && !unfinished.empty())
    run.report.status = Status::stuck;
  judge_dates(folded, run, unfinished, group);
  run.report.figures = figures_of(folded, group);
  finish_report(scenario, std::move(group), run);
}

}  // namespace acklab::analysis
