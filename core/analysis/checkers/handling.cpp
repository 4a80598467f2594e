#include "core/analysis/checkers/handling.hpp"

namespace acklab::analysis {

using messaging::Event;
using sim::EngineEvent;

HandlingChecker::HandlingChecker(std::uint32_t messages, GroupReport& report,
                                 std::vector<sim::RecordId>& last_setback)
    : report_(report),
      last_setback_(last_setback),
      starts_(messages + 1),
      in_hand_(messages + 1),
      was_refused_(messages + 1) {
  if (messages <= longest_listed_workload) report.handled.emplace().reserve(messages);
}

void HandlingChecker::observe(sim::RecordId id, const sim::Record& record) {
  const std::uint32_t message = record.subject.value;
  if (record.kind == EngineEvent::packet_sent || record.kind == Event::received) {
    ++in_hand_[message];
  } else if (record.kind == EngineEvent::packet_arrived) {
    --in_hand_[message];
  } else if (record.kind == Event::handler_started) {
    on_started(id, record);
  } else if (record.kind == EngineEvent::packet_lost || record.kind == Event::discarded ||
             record.kind == Event::handler_ended) {
    --in_hand_[message];
    last_setback_[message] = id;
    if (record.kind == Event::handler_ended && record.detail == messaging::Outcome::refused) {
      was_refused_[message] = true;
    }
  }
}

void HandlingChecker::on_started(sim::RecordId id, const sim::Record& record) {
  if (report_.handled) report_.handled->push_back(record.subject);
  if (++starts_[record.subject.value] >= most_handlings) is_looping_ = true;
  if (copy_was_started_.size() <= record.item)
    copy_was_started_.resize((2 * std::size_t{record.item}) + 1);
  if (copy_was_started_[record.item]) {
    ++report_.redeliveries;
    report_.anomalies.push_back({AnomalyKind::redelivery, record.subject, id});
  }
  copy_was_started_[record.item] = true;
}

}  // namespace acklab::analysis
