#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/scenario/batch_settings.hpp"
#include "core/sim/record.hpp"
#include "core/store/sqlite.hpp"

// The batch lab's kinds of record, and the pool that they point into. A subject is a date.
namespace acklab::batch {

using scenario::Date;

using RunId = sim::Id<struct RunTag, std::uint32_t>;
using TryId = sim::Id<struct TryTag, std::uint32_t>;
using RowId = sim::Id<struct RowTag, std::uint32_t>;
using ShapeId = sim::Id<struct ShapeTag, std::uint32_t>;

enum class Event : std::uint8_t {
  order_arrived = 96,  // after time 0; item: its position among the orders
  run_created,         // item: RunId
  run_skipped,         // the date has had its run

  // From here on, item: TryId. First the orchestrator's, whose peer is the worker.
  try_sent,
  try_succeeded,
  try_reported_failed,
  try_died,  // with its worker
  try_timed_out,
  run_failed,    // that was its last try
  word_ignored,  // from a try that it had given up on

  // The worker's. The subject is none where the job writes all dates at once.
  try_started,
  lock_awaited,  // value: the TryId that holds it
  source_read,   // the transaction sees the orders that have arrived by now
  rows_deleted,  // value: how many, uncommitted as yet
  rows_written,  // likewise, by any other statement
  row_removed,   // value: RowId; these two list what the next record commits
  row_added,
  committed,  // value: rows inserted, updated or deleted
  rolled_back,
  statement_failed,  // value: a position in Pool::errors
  try_finished,
};

// As traces and run files spell them. One that has been released never changes.
inline constexpr auto event_names = std::to_array<std::string_view>(
    {"order_arrived",       "run_created",  "run_skipped",   "try_sent",     "try_succeeded",
     "try_reported_failed", "try_died",     "try_timed_out", "run_failed",   "word_ignored",
     "try_started",         "lock_awaited", "source_read",   "rows_deleted", "rows_written",
     "row_removed",         "row_added",    "committed",     "rolled_back",  "statement_failed",
     "try_finished"});

inline constexpr std::string_view result_table = "daily_revenue";

enum class RunKind : std::uint8_t { planned, scheduled, backfill };

inline constexpr auto run_kind_names =
    std::to_array<std::string_view>({"planned", "scheduled", "backfill"});

struct RunInfo {
  RunKind kind{};
  std::vector<Date> dates;  // as asked for, without the look-back; empty for every date
};

struct TryInfo {
  RunId run;
  std::uint32_t number = 1;
};

struct TableShape {
  std::string name;
  std::vector<std::string> columns;

  friend bool operator==(const TableShape&, const TableShape&) = default;
};

struct RowImage {
  ShapeId shape;
  std::vector<store::Cell> cells;
};

// What running the job again does to its tables, with no fault and no new order.
struct Rerun {
  struct Difference {
    RowImage row;
    std::int64_t once = 0;  // how many such rows there are
    std::int64_t twice = 0;
  };

  std::vector<Difference> differences;
  std::uint32_t days_later = 0;
  bool reads_clock = false;
  bool draws_luck = false;
  std::string error;  // that stopped it

  bool is_idempotent() const { return differences.empty() && error.empty(); }
};

struct Pool {
  std::vector<RunInfo> runs;
  std::vector<TryInfo> tries;
  std::vector<TableShape> shapes;
  std::vector<RowImage> rows;
  std::vector<std::string> errors;
  Rerun rerun;

  const RunInfo& operator[](RunId id) const { return runs.at(id.value); }
  const TryInfo& operator[](TryId id) const { return tries.at(id.value); }
  const TableShape& operator[](ShapeId id) const { return shapes.at(id.value); }
  const RowImage& operator[](RowId id) const { return rows.at(id.value); }
};

}  // namespace acklab::batch
