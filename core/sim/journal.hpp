#pragma once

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
  std::uint32_t written() const { return written_; }
  bool is_halted() const { return halted_; }

  RecordId write(Record record) {
    record.time = now_;
    record.trigger = cause_;
    publish(record);
    return cause_;
  }

  bool keeps_points() const { return keeps_points_; }
  void note_point(FaultPoint point, NodeId node, bool rides_along) {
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
  void publish(const Record& record);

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
