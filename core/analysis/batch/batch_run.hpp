#pragma once

#include <map>

#include "core/analysis/run.hpp"
#include "core/analysis/timeline/history.hpp"
#include "core/analysis/timeline/trends.hpp"
#include "core/batch/events.hpp"

// A run of the batch lab at any cursor. All of it is folded from the trace.
namespace acklab::analysis {

using scenario::Date;

// A committed row of the result table.
struct ResultRow {
  batch::RowId image;
  batch::TryId writer;
  sim::RecordId commit;
  Date date;  // none if its cell holds no date
  std::string product;
  std::int64_t orders = 0;
  Money revenue = 0;
};

// One date's rows, against the orders that have arrived.
struct DateStanding {
  std::int64_t extra_rows = 0;
  Money over = 0;
  Money under = 0;
  bool is_short = false;
  bool is_hole = false;  // it had rows, and has none
};

// What a reader sees.
struct BatchTally {
  std::int64_t rows = 0;
  std::int64_t orders = 0;
  Money revenue = 0;
  Money truth = 0;  // of the orders that have arrived
  Money over = 0;
  Money under = 0;
  std::int64_t extra_rows = 0;
  std::int64_t holes = 0;
  std::int64_t rewritten = 0;
  std::int64_t failed_runs = 0;
};

struct TrySpan {
  sim::NodeId worker;
  sim::RecordId sent;
  sim::RecordId started;
  sim::RecordId ended;    // on its worker: it finished, a statement failed, or the worker crashed
  sim::RecordId settled;  // by the orchestrator, which may be much sooner or much later
  std::vector<sim::RecordId> commits;
};

struct CommitSummary {
  std::int64_t added = 0;
  std::int64_t removed = 0;
  bool only_deletes = true;
};

struct BatchRun {
  scenario::BatchSettings settings;
  batch::Pool pool;

  Population<ResultRow> rows;
  History<BatchTally> tally;
  std::map<Date, History<DateStanding>> dates;
  std::map<Date, sim::RecordId> last_change;  // the commit or the late order
  std::vector<TrySpan> tries;                 // by TryId
  std::vector<sim::RecordId> runs;            // where each was created
  std::map<sim::RecordId, CommitSummary> commits;
  Series revenue;
  Series truth;
  sim::Duration hole_time;
  bool is_by_date = true;  // otherwise every run writes all dates

  const TrySpan& operator[](batch::TryId id) const { return tries.at(id.value); }
  // Would that run write the date?
  bool covers(batch::RunId run, Date date) const;
};

BatchRun fold_batch(const scenario::BatchSettings& settings, batch::Pool pool,
                    std::span<const sim::Record> trace);

// Folds the run's trace, and fills in its report.
void judge_batch(const scenario::Scenario& scenario, batch::Pool pool, Run& run);

}  // namespace acklab::analysis
