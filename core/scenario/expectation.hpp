#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/scenario/input.hpp"
#include "core/scenario/scenario.hpp"

// The fields of a report, as JSON and [expect] name them.
namespace acklab::scenario {

enum class Field : std::uint8_t {
  status,
  sent,
  stored_twice,
  handled,
  redeliveries,
  effects,
  duplicates,
  order_breaks,
  gaps,
  dead_lettered,
  pending,
  lost,
  lost_after_ack,
  refused,
  phantoms,
  total,
  expected_total,
  overcharged,
  undercharged,
  balances,
  broken,
  latency_p50_ms,
  latency_p99_ms,
  latency_max_ms,
  throughput_per_second,
  peak_lag,
  dedup_rows,
  peak_dedup_rows,
  redriven,
  alarms,
  anomalies,
  end_ms,
  requests,
  rebalances,
  errors,
  unfired_faults,
  trace_hash,
  // Only the batch and lake labs have these.
  rows,
  orders,
  revenue,
  expected_revenue,
  overcounted,
  undercounted,
  table,
  missing_dates,
  hole_ms,
  runs,
  tries,
  failed_runs,
  rows_rewritten,
  sql_errors,
  idempotent,
  differing_rows,
  files_before,
  bytes_before,
  files,
  bytes,
  expected_rows,
  lost_rows,
  rows_unchanged,
  readable,
  orphans,
  old_files,
  commits,
  conflicts,
  rows_read,
  wrong_reads,
  failed_reads,
  row_groups,
  groups_skipped,
  rows_matched,
  list_calls,
  footer_reads,
  tasks,
};

enum class FieldShape : std::uint8_t { word, number, words, numbers, numbers_by_name, flag, rows };
enum class FieldScope : std::uint8_t { run, group };

// A bit for each lab whose report has a field.
enum class Labs : std::uint8_t {
  messaging = 1,
  batch = 2,
  lake = 4,
  not_batch = 5,
  data = 6,
  all = 7
};

struct FieldInfo {
  Field field;
  std::string_view name;
  FieldShape shape;
  FieldScope scope = FieldScope::group;
  Labs labs = Labs::messaging;

  constexpr bool is_in(Lab lab) const {
    return (static_cast<unsigned>(labs) >> static_cast<unsigned>(lab) & 1U) != 0;
  }
};

inline constexpr auto report_fields = std::to_array<FieldInfo>({
    {Field::status, "status", FieldShape::word, FieldScope::run, Labs::all},
    {Field::sent, "sent", FieldShape::number},
    {Field::stored_twice, "stored_twice", FieldShape::number},
    {Field::handled, "handled", FieldShape::numbers},
    {Field::redeliveries, "redeliveries", FieldShape::number},
    {Field::effects, "effects", FieldShape::numbers},
    {Field::duplicates, "duplicates", FieldShape::number, FieldScope::group, Labs::all},
    {Field::order_breaks, "order_breaks", FieldShape::number},
    {Field::gaps, "gaps", FieldShape::number},
    {Field::dead_lettered, "dead_lettered", FieldShape::numbers},
    {Field::pending, "pending", FieldShape::numbers},
    {Field::lost, "lost", FieldShape::numbers},
    {Field::lost_after_ack, "lost_after_ack", FieldShape::numbers},
    {Field::refused, "refused", FieldShape::numbers},
    {Field::phantoms, "phantoms", FieldShape::numbers},
    {Field::total, "total", FieldShape::number, FieldScope::group, Labs::not_batch},
    {Field::expected_total, "expected_total", FieldShape::number, FieldScope::group,
     Labs::not_batch},
    {Field::overcharged, "overcharged", FieldShape::number},
    {Field::undercharged, "undercharged", FieldShape::number},
    {Field::balances, "balances", FieldShape::numbers_by_name},
    {Field::broken, "broken", FieldShape::words, FieldScope::group, Labs::all},
    {Field::latency_p50_ms, "latency_p50_ms", FieldShape::number},
    {Field::latency_p99_ms, "latency_p99_ms", FieldShape::number},
    {Field::latency_max_ms, "latency_max_ms", FieldShape::number},
    {Field::throughput_per_second, "throughput_per_second", FieldShape::number},
    {Field::peak_lag, "peak_lag", FieldShape::number},
    {Field::dedup_rows, "dedup_rows", FieldShape::number},
    {Field::peak_dedup_rows, "peak_dedup_rows", FieldShape::number},
    {Field::redriven, "redriven", FieldShape::number},
    {Field::alarms, "alarms", FieldShape::number},
    {Field::anomalies, "anomalies", FieldShape::words, FieldScope::group, Labs::all},
    {Field::end_ms, "end_ms", FieldShape::number, FieldScope::run, Labs::all},
    {Field::requests, "requests", FieldShape::number, FieldScope::run},
    {Field::rebalances, "rebalances", FieldShape::number, FieldScope::run},
    {Field::errors, "errors", FieldShape::numbers_by_name, FieldScope::run},
    {Field::unfired_faults, "unfired_faults", FieldShape::numbers, FieldScope::run, Labs::all},
    {Field::trace_hash, "trace_hash", FieldShape::word, FieldScope::run, Labs::all},
    {Field::rows, "rows", FieldShape::number, FieldScope::run, Labs::data},
    {Field::orders, "orders", FieldShape::number, FieldScope::run, Labs::batch},
    {Field::revenue, "revenue", FieldShape::number, FieldScope::run, Labs::batch},
    {Field::expected_revenue, "expected_revenue", FieldShape::number, FieldScope::run, Labs::batch},
    {Field::overcounted, "overcounted", FieldShape::number, FieldScope::run, Labs::batch},
    {Field::undercounted, "undercounted", FieldShape::number, FieldScope::run, Labs::batch},
    {Field::table, "table", FieldShape::rows, FieldScope::run, Labs::batch},
    {Field::missing_dates, "missing_dates", FieldShape::words, FieldScope::run, Labs::batch},
    {Field::hole_ms, "hole_ms", FieldShape::number, FieldScope::run, Labs::batch},
    {Field::runs, "runs", FieldShape::number, FieldScope::run, Labs::batch},
    {Field::tries, "tries", FieldShape::number, FieldScope::run, Labs::batch},
    {Field::failed_runs, "failed_runs", FieldShape::number, FieldScope::run, Labs::batch},
    {Field::rows_rewritten, "rows_rewritten", FieldShape::number, FieldScope::run, Labs::batch},
    {Field::sql_errors, "sql_errors", FieldShape::words, FieldScope::run, Labs::batch},
    {Field::idempotent, "idempotent", FieldShape::flag, FieldScope::run, Labs::batch},
    {Field::differing_rows, "differing_rows", FieldShape::rows, FieldScope::run, Labs::batch},
    {Field::files_before, "files_before", FieldShape::number, FieldScope::run, Labs::lake},
    {Field::bytes_before, "bytes_before", FieldShape::number, FieldScope::run, Labs::lake},
    {Field::files, "files", FieldShape::number, FieldScope::run, Labs::lake},
    {Field::bytes, "bytes", FieldShape::number, FieldScope::run, Labs::lake},
    {Field::expected_rows, "expected_rows", FieldShape::number, FieldScope::run, Labs::lake},
    {Field::lost_rows, "lost_rows", FieldShape::number, FieldScope::run, Labs::lake},
    {Field::rows_unchanged, "rows_unchanged", FieldShape::flag, FieldScope::run, Labs::lake},
    {Field::readable, "readable", FieldShape::flag, FieldScope::run, Labs::lake},
    {Field::orphans, "orphans", FieldShape::number, FieldScope::run, Labs::lake},
    {Field::old_files, "old_files", FieldShape::number, FieldScope::run, Labs::lake},
    {Field::commits, "commits", FieldShape::number, FieldScope::run, Labs::lake},
    {Field::conflicts, "conflicts", FieldShape::number, FieldScope::run, Labs::lake},
    {Field::rows_read, "rows_read", FieldShape::numbers, FieldScope::run, Labs::lake},
    {Field::wrong_reads, "wrong_reads", FieldShape::number, FieldScope::run, Labs::lake},
    {Field::failed_reads, "failed_reads", FieldShape::number, FieldScope::run, Labs::lake},
    {Field::row_groups, "row_groups", FieldShape::number, FieldScope::run, Labs::lake},
    {Field::groups_skipped, "groups_skipped", FieldShape::number, FieldScope::run, Labs::lake},
    {Field::rows_matched, "rows_matched", FieldShape::number, FieldScope::run, Labs::lake},
    {Field::list_calls, "list_calls", FieldShape::number, FieldScope::run, Labs::lake},
    {Field::footer_reads, "footer_reads", FieldShape::number, FieldScope::run, Labs::lake},
    {Field::tasks, "tasks", FieldShape::number, FieldScope::run, Labs::lake},

});

constexpr const FieldInfo& info_of(Field field) {
  return report_fields.at(static_cast<std::size_t>(field));
}

// In the order of analysis::Status.
inline constexpr auto status_names =
    std::to_array<std::string_view>({"drained", "stopped", "stuck", "limit"});

// A bound on a list is a bound on its length.
enum class Relation : std::uint8_t { equals, at_least, at_most };

// One line of [expect].
struct Expectation {
  Field field{};
  GroupId group;       // none for the top level of the report
  std::string member;  // of `balances` or `errors`
  Relation relation{};
  std::vector<std::string> items;  // one, unless a list is expected; numbers are in plain digits
  std::string path;                // "consumers.billing.lost"
  Location where;
};

}  // namespace acklab::scenario
