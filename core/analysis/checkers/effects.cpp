#include "core/analysis/checkers/effects.hpp"

#include <algorithm>
#include <cstdlib>

namespace acklab::analysis {
namespace {

using messaging::Event;
using messaging::StateShape;

// By nearest rank.
sim::Duration percentile(std::vector<sim::Duration>& values, std::size_t percent) {
  const std::size_t rank = ((values.size() * percent) + 99) / 100;
  const auto nth = values.begin() + static_cast<std::ptrdiff_t>(rank - 1);
  std::ranges::nth_element(values, nth);
  return *nth;
}

}  // namespace

EffectChecker::EffectChecker(const messaging::Topology& topology, messaging::GroupId group,
                             GroupReport& report)
    : topology_(topology),
      messages_(topology.messages),
      layout_(topology[group]),
      report_(report),
      first_effects_(messages_.size() + 1),
      latest_by_key_(messages_.key_count()),
      rows_(untouched_rows()) {
  if (messages_.size() <= longest_listed_workload)
    report.effects.emplace().reserve(messages_.size());
  latencies_.reserve(messages_.size());
}

std::vector<EffectChecker::Row> EffectChecker::untouched_rows() const {
  if (layout_.shape == StateShape::ledger) return {};
  const Money amount = layout_.shape == StateShape::balance ? topology_.opening_balance : 0;
  return std::vector<Row>(messages_.key_count(), {{}, amount});
}

void EffectChecker::observe(sim::RecordId id, const sim::Record& record) {
  if (record.kind == Event::effect) {
    on_effect(id, record);
  } else if (record.kind == Event::dedup_row_stored) {
    report_.peak_dedup_rows = std::max(report_.peak_dedup_rows, ++report_.dedup_rows);
  } else if (record.kind == Event::dedup_row_removed) {
    --report_.dedup_rows;
  }
}

void EffectChecker::on_effect(sim::RecordId id, const sim::Record& record) {
  const MessageId message = record.subject;
  const scenario::KeyId key = messages_.key(message);
  if (report_.effects) report_.effects->push_back(message);
  if (layout_.shape == StateShape::ledger) {
    report_.total += record.value;
  } else {
    rows_[key.value] = {message, record.value};
  }

  if (first_effects_[message.value]) {
    ++report_.duplicates;
    // By size, so that a repeated debit cannot hide a repeated credit.
    report_.overcharged += std::abs(messages_.amount(message));
    report_.anomalies.push_back({AnomalyKind::duplicate, message, id});
    return;
  }
  first_effects_[message.value] = id;
  latencies_.push_back(record.time - messages_.due(message));
  last_first_effect_ = record.time;
  MessageId& latest = latest_by_key_[key.value];
  if (latest && messages_.is_earlier(message, latest)) {
    ++report_.order_breaks;
    report_.anomalies.push_back({AnomalyKind::order_break, message, id});
  } else {
    latest = message;
  }
}

void EffectChecker::apply_once(Row& row, MessageId message) const {
  const Money amount = messages_.amount(message);
  row.message = message;
  if (layout_.shape == StateShape::latest) {
    row.amount = amount;
  } else if (amount >= 0 || row.amount + amount >= 0) {
    row.amount += amount;
  }
}

bool EffectChecker::finish() {
  std::vector<Row> expected = untouched_rows();
  std::vector<bool> has_gap(messages_.key_count());
  bool is_complete = true;
  for (MessageId message = messages_.next_due({}); message; message = messages_.next_due(message)) {
    if (!layout_.expects[message.value]) continue;
    const std::uint32_t key = messages_.key(message).value;
    ++report_.sent;
    if (layout_.shape == StateShape::ledger) {
      report_.expected_total += messages_.amount(message);
    } else {
      apply_once(expected[key], message);
    }
    if (!first_effects_[message.value]) {
      report_.undercharged += std::abs(messages_.amount(message));
      has_gap[key] = true;
      is_complete = false;
    } else if (has_gap[key]) {
      ++report_.gaps;
    }
  }
  measure_latency();
  return layout_.shape == StateShape::ledger ? is_complete && report_.duplicates == 0
                                             : compare_rows(expected);
}

bool EffectChecker::compare_rows(const std::vector<Row>& expected) {
  const bool is_balance = layout_.shape == StateShape::balance;
  std::vector<std::pair<std::string, Money>> balances;
  bool is_right = true;
  for (std::size_t key = 0; key < rows_.size(); ++key) {
    if (!expected[key].message) continue;
    const Row& row = rows_[key];
    report_.total += row.amount;
    report_.expected_total += expected[key].amount;
    is_right = is_right && row.amount == expected[key].amount &&
               (is_balance || row.message == expected[key].message);
    if (is_balance) balances.emplace_back(messages_.key_text(scenario::KeyId::at(key)), row.amount);
  }
  if (is_balance) report_.balances = std::move(balances);
  return is_right;
}

void EffectChecker::measure_latency() {
  if (latencies_.empty()) return;
  report_.latency_p50 = percentile(latencies_, 50);
  report_.latency_p99 = percentile(latencies_, 99);
  report_.latency_max = std::ranges::max(latencies_);
  const std::int64_t micros = last_first_effect_.since_start.micros;
  if (micros > 0) {
    report_.throughput_per_second =
        1e6 * static_cast<double>(latencies_.size()) / static_cast<double>(micros);
  }
}

}  // namespace acklab::analysis
