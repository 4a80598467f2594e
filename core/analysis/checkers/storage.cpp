#include "core/analysis/checkers/storage.hpp"

#include <algorithm>
#include <limits>

namespace acklab::analysis {
namespace {

using messaging::Event;
using messaging::PlaceKind;

constexpr std::int64_t log_end = std::numeric_limits<std::int64_t>::max();

// Sized on first use: a Kafka run has no queue, and most runs have no dead letters.
std::int32_t& count_of(std::vector<std::int32_t>& counts, MessageId message, std::size_t size) {
  counts.resize(size);
  return counts[message.value];
}

}  // namespace

StorageChecker::StorageChecker(const messaging::Topology& topology, messaging::GroupId group,
                               GroupReport& report, std::vector<sim::RecordId>& last_setback)
    : topology_(topology),
      group_(group),
      report_(report),
      last_setback_(last_setback),
      was_stored_(topology.messages.size() + 1) {
  logs_.reserve(topology.places.size());
  for (const messaging::Place& place : topology.places) {
    is_ours_.push_back(std::ranges::count(place.groups, group) > 0);
    logs_.push_back({.leader = place.first_replica});
  }
}

void StorageChecker::observe(sim::RecordId id, const sim::Record& record) {
  if (!record.place || !is_ours_[record.place.value]) return;
  const sim::PlaceId partition = topology_[record.place].first_replica;
  switch (record.kind.as<Event>()) {
    case Event::copy_stored:
    case Event::copy_replicated:
    case Event::copy_moved_in:
      on_copy_added(id, record);
      break;
    case Event::copy_removed:
    case Event::copy_aborted:
      on_copy_gone(id, record);
      break;
    case Event::leader_elected:
      change_leader(id, logs_[partition.value], record.place);
      break;
    case Event::group_moved:
      // Offsets that expire leave the group where it was, until it starts again and resets.
      if (topology_.group_of(record.peer) == group_ && record.detail != messaging::Move::expired) {
        move_position(id, logs_[partition.value], record.value);
      }
      break;
    case Event::alarm_raised:
      ++report_.alarms;
      break;
    default:
      break;
  }
}

void StorageChecker::on_copy_added(sim::RecordId id, const sim::Record& record) {
  const MessageId message = record.subject;
  const PlaceKind kind = topology_[record.place].kind;
  if (record.kind == Event::copy_stored && kind != PlaceKind::outbox) {
    if (was_stored_[message.value]) {
      ++report_.stored_twice;
      report_.anomalies.push_back({AnomalyKind::stored_twice, message, id});
    }
    was_stored_[message.value] = true;
  }
  if (kind == PlaceKind::log) {
    std::vector<MessageId>& messages = logs_[record.place.value].messages;
    const auto offset = static_cast<std::size_t>(record.value);
    if (messages.size() < offset) messages.resize(offset);
    (messages.size() == offset ? messages.emplace_back() : messages[offset]) = message;
    if (is_ahead_of_group(record.place, record.value)) add_lag(1);
  } else if (kind == PlaceKind::dead_letters) {
    ++count_of(dead_, message, was_stored_.size());
    report_.anomalies.push_back({AnomalyKind::dead_lettered, message, id});
  } else {
    ++count_of(queued_, message, was_stored_.size());
    if (kind == PlaceKind::queue) add_lag(1);
  }
}

void StorageChecker::on_copy_gone(sim::RecordId id, const sim::Record& record) {
  const MessageId message = record.subject;
  const PlaceKind kind = topology_[record.place].kind;
  if (kind == PlaceKind::log) {
    MessageId& slot = logs_[record.place.value].messages[static_cast<std::size_t>(record.value)];
    if (!std::exchange(slot, {}) || !is_ahead_of_group(record.place, record.value)) return;
    add_lag(-1);
  } else if (kind == PlaceKind::dead_letters) {
    --dead_[message.value];
    if (record.detail == messaging::Cause::redriven) ++report_.redriven;
  } else {
    --queued_[message.value];
    if (kind == PlaceKind::queue) add_lag(-1);
  }
  last_setback_[message.value] = id;
}

bool StorageChecker::is_ahead_of_group(sim::PlaceId place, std::int64_t offset) const {
  const Log& partition = logs_[topology_[place].first_replica.value];
  return partition.leader == place && offset >= partition.position;
}

template <typename Visit>
void StorageChecker::each_between(const Log& partition, std::int64_t from, std::int64_t to,
                                  Visit visit) const {
  const std::vector<MessageId>& messages = logs_[partition.leader.value].messages;
  const std::size_t end = std::min(static_cast<std::size_t>(to), messages.size());
  for (auto offset = static_cast<std::size_t>(from); offset < end; ++offset) {
    if (messages[offset]) visit(messages[offset]);
  }
}

void StorageChecker::move_position(sim::RecordId id, Log& partition, std::int64_t position) {
  each_between(partition, partition.position, position, [&](MessageId passed) {
    last_setback_[passed.value] = id;
    add_lag(-1);
  });
  each_between(partition, position, partition.position, [&](MessageId) { add_lag(1); });
  partition.position = position;
}

// Only the leader's log can be read, so what the new leader lacks is gone from this moment.
void StorageChecker::change_leader(sim::RecordId id, Log& partition, sim::PlaceId leader) {
  each_between(partition, partition.position, log_end, [&](MessageId message) {
    last_setback_[message.value] = id;
    add_lag(-1);
  });
  partition.leader = leader;
  each_between(partition, partition.position, log_end, [&](MessageId) { add_lag(1); });
}

void StorageChecker::add_lag(std::int64_t change) {
  lag_ += change;
  report_.peak_lag = std::max(report_.peak_lag, static_cast<std::uint64_t>(lag_));
}

std::vector<bool> StorageChecker::deliverable() const {
  std::vector<bool> found(was_stored_.size());
  for (std::size_t index = 0; index < queued_.size(); ++index) found[index] = queued_[index] > 0;
  for (std::size_t index = 0; index < logs_.size(); ++index) {
    if (!is_ours_[index] || topology_.places[index].first_replica.value != index) continue;
    each_between(logs_[index], logs_[index].position, log_end,
                 [&](MessageId message) { found[message.value] = true; });
  }
  return found;
}

std::vector<bool> StorageChecker::dead_lettered() const {
  std::vector<bool> found(was_stored_.size());
  for (std::size_t index = 0; index < dead_.size(); ++index) found[index] = dead_[index] > 0;
  return found;
}

}  // namespace acklab::analysis
