#include "core/analysis/fields/field_value.hpp"

#include <cmath>

#include "core/analysis/words.hpp"
#include "core/scenario/settings/presets.hpp"

namespace acklab::analysis {
namespace {

using scenario::Field;

FieldValue count(std::uint64_t number) {
  return static_cast<std::int64_t>(number);
}

FieldValue ids(const MessageIds& messages) {
  Numbers numbers;
  numbers.reserve(messages.size());
  for (const MessageId id : messages) numbers.push_back(id.value);
  return numbers;
}

FieldValue sequence(const std::optional<MessageIds>& messages) {
  return messages ? ids(*messages) : LeftOut{};
}

FieldValue millis(std::optional<sim::Duration> span) {
  if (!span) return NoSample{};
  return static_cast<double>(span->micros) / static_cast<double>(sim::milliseconds(1).micros);
}

FieldValue promises(const std::vector<scenario::Promise>& list) {
  Words names;
  for (const scenario::Promise promise : list) names.emplace_back(name_of(promise));
  return names;
}

}  // namespace

FieldValue value_of(Field field, const Report& report, scenario::GroupId group) {
  if (!info_of(field).is_in(report.lab)) return LeftOut{};
  if (const auto figure = report.figures.find(field); figure != report.figures.end()) {
    return std::visit([](const auto& held) { return FieldValue(held); }, figure->second);
  }
  const GroupReport& of = group ? report.groups.at(group.value) : report.last_group();
  switch (field) {
    case Field::status:
      return std::string(name_of(report.status));
    case Field::sent:
      return count(group ? of.sent : report.sent);
    case Field::stored_twice:
      return count(of.stored_twice);
    case Field::handled:
      return sequence(of.handled);
    case Field::redeliveries:
      return count(of.redeliveries);
    case Field::effects:
      return sequence(of.effects);
    case Field::duplicates:
      return count(of.duplicates);
    case Field::order_breaks:
      return count(of.order_breaks);
    case Field::gaps:
      return count(of.gaps);
    case Field::dead_lettered:
      return ids(of.dead_lettered);
    case Field::pending:
      return ids(of.pending);
    case Field::lost:
      return ids(of.lost);
    case Field::lost_after_ack:
      return ids(of.lost_after_ack);
    case Field::refused:
      return ids(of.refused);
    case Field::phantoms:
      return ids(of.phantoms);
    case Field::total:
      return of.total;
    case Field::expected_total:
      return of.expected_total;
    case Field::overcharged:
      return of.overcharged;
    case Field::undercharged:
      return of.undercharged;
    case Field::balances:
      return of.balances ? FieldValue(*of.balances) : LeftOut{};
    case Field::broken:
      return promises(of.broken);
    case Field::latency_p50_ms:
      return millis(of.latency_p50);
    case Field::latency_p99_ms:
      return millis(of.latency_p99);
    case Field::latency_max_ms:
      return millis(of.latency_max);
    case Field::throughput_per_second:
      return std::round(of.throughput_per_second * 1e6) / 1e6;
    case Field::peak_lag:
      return count(of.peak_lag);
    case Field::dedup_rows:
      return count(of.dedup_rows);
    case Field::peak_dedup_rows:
      return count(of.peak_dedup_rows);
    case Field::redriven:
      return count(of.redriven);
    case Field::alarms:
      return count(of.alarms);
    case Field::anomalies:
      return of.effects || report.lab != scenario::Lab::messaging ? FieldValue(of.anomalies)
                                                                  : LeftOut{};
    case Field::end_ms:
      return millis(report.end.since_start);
    case Field::requests:
      return count(report.requests);
    case Field::rebalances:
      return count(report.rebalances);
    case Field::errors:
      return NumbersByName(report.errors.begin(), report.errors.end());
    case Field::unfired_faults:
      return Numbers(report.unfired_faults.begin(), report.unfired_faults.end());
    case Field::trace_hash:
      return hash_words(report.trace_hash);
    default:
      return LeftOut{};
  }
}

}  // namespace acklab::analysis
