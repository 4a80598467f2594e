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
};

enum class FieldShape : std::uint8_t { word, number, words, numbers, numbers_by_name };
enum class FieldScope : std::uint8_t { run, group };

struct FieldInfo {
  Field field;
  std::string_view name;
  FieldShape shape;
  FieldScope scope = FieldScope::group;
};

inline constexpr auto report_fields = std::to_array<FieldInfo>({
    {Field::status, "status", FieldShape::word, FieldScope::run},
    {Field::sent, "sent", FieldShape::number},
    {Field::stored_twice, "stored_twice", FieldShape::number},
    {Field::handled, "handled", FieldShape::numbers},
    {Field::redeliveries, "redeliveries", FieldShape::number},
    {Field::effects, "effects", FieldShape::numbers},
    {Field::duplicates, "duplicates", FieldShape::number},
    {Field::order_breaks, "order_breaks", FieldShape::number},
    {Field::gaps, "gaps", FieldShape::number},
    {Field::dead_lettered, "dead_lettered", FieldShape::numbers},
    {Field::pending, "pending", FieldShape::numbers},
    {Field::lost, "lost", FieldShape::numbers},
    {Field::lost_after_ack, "lost_after_ack", FieldShape::numbers},
    {Field::refused, "refused", FieldShape::numbers},
    {Field::phantoms, "phantoms", FieldShape::numbers},
    {Field::total, "total", FieldShape::number},
    {Field::expected_total, "expected_total", FieldShape::number},
    {Field::overcharged, "overcharged", FieldShape::number},
    {Field::undercharged, "undercharged", FieldShape::number},
    {Field::balances, "balances", FieldShape::numbers_by_name},
    {Field::broken, "broken", FieldShape::words},
    {Field::latency_p50_ms, "latency_p50_ms", FieldShape::number},
    {Field::latency_p99_ms, "latency_p99_ms", FieldShape::number},
    {Field::latency_max_ms, "latency_max_ms", FieldShape::number},
    {Field::throughput_per_second, "throughput_per_second", FieldShape::number},
    {Field::peak_lag, "peak_lag", FieldShape::number},
    {Field::dedup_rows, "dedup_rows", FieldShape::number},
    {Field::peak_dedup_rows, "peak_dedup_rows", FieldShape::number},
    {Field::redriven, "redriven", FieldShape::number},
    {Field::alarms, "alarms", FieldShape::number},
    {Field::anomalies, "anomalies", FieldShape::words},
    {Field::end_ms, "end_ms", FieldShape::number, FieldScope::run},
    {Field::requests, "requests", FieldShape::number, FieldScope::run},
    {Field::rebalances, "rebalances", FieldShape::number, FieldScope::run},
    {Field::errors, "errors", FieldShape::numbers_by_name, FieldScope::run},
    {Field::unfired_faults, "unfired_faults", FieldShape::numbers, FieldScope::run},
    {Field::trace_hash, "trace_hash", FieldShape::word, FieldScope::run},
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
