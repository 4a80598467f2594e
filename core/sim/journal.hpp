#pragma once

#include <bit>
#include <cstdint>
#include <map>
#include <vector>

#include "core/sim/run_result.hpp"

namespace acklab::sim {

// Writes the trace: stamps each record with the time and its cause, hashes it, and passes it on.
class Journal {
 public:
  void open(Observer& observer, Keep keep) {
    observer_ = &observer;
    keeps_ = keep == Keep::trace;
    keeps_points_ = keep != Keep::nothing;
  }

  // Records made from here on follow from `cause`, and then from each other.
  void move_to(Instant time, RecordId cause) {
    now_ = time;
    cause_ = cause;
  }
  Instant now() const { return now_; }
  RecordId cause() const { return cause_; }
  bool is_halted() const { return halted_; }

  RecordId write(Record record) {
    record.time = now_;
    record.trigger = cause_;
    cause_ = RecordId{written_++};
    result_.end = now_;
    hash(record);
    if (keeps_) result_.trace.push_back(record);
    if (!observer_->observe(cause_, record)) halted_ = true;
    return cause_;
  }

  void note_point(FaultPoint point, NodeId node, bool rides_along) {
    if (!keeps_points_) return;
    result_.points.push_back({point, node, now_, RecordId{written_}, rides_along});
  }

  // Mishaps are remembered so that a timeout, much later, can cite what it timed out on.
  void note_mishap(Subject subject, RecordId record) {
    if (subject) mishaps_[subject] = record;
  }
  RecordId last_mishap(Subject subject) const {
    const auto found = mishaps_.find(subject);
    return found == mishaps_.end() ? RecordId{} : found->second;
  }

  RunResult close() { return std::move(result_); }

 private:
  // Field by field, so that neither padding nor byte order can reach the hash.
  void hash(const Record& record) {
    const auto pair = [](std::uint64_t high, std::uint64_t low) { return (high << 32U) | low; };
    const auto half = [](std::uint64_t high, std::uint64_t low) { return (high << 16U) | low; };
    const std::uint64_t codes = (record.kind.number() * 256U) + record.detail.number();
    for (const std::uint64_t word :
         {pair(half(codes, record.place.value), half(record.node.value, record.peer.value)),
          pair(record.subject.value, record.item), pair(record.trigger.value, record.reason.value),
          static_cast<std::uint64_t>(record.value),
          static_cast<std::uint64_t>(record.time.since_start.micros)}) {
      result_.trace_hash = std::rotl((result_.trace_hash ^ word) * 0x9e3779b97f4a7c15U, 29);
    }
  }

  Observer* observer_ = nullptr;
  bool keeps_ = false;
  bool keeps_points_ = false;
  bool halted_ = false;
  Instant now_;
  RecordId cause_;
  std::uint32_t written_ = 0;
  std::map<Subject, RecordId> mishaps_;
  RunResult result_;
};

}  // namespace acklab::sim
