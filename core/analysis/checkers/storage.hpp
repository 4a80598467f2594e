#pragma once

#include <vector>

#include "core/analysis/report.hpp"
#include "core/messaging/events.hpp"
#include "core/messaging/topology.hpp"

namespace acklab::analysis {

// The first layer: what the broker stored for one group, and which of it the group could still get.
class StorageChecker {
 public:
  StorageChecker(const messaging::Topology& topology, messaging::GroupId group, GroupReport& report,
                 std::vector<sim::RecordId>& last_setback);

  void observe(sim::RecordId id, const sim::Record& record);
  std::int64_t lag() const { return lag_; }

  // These two are indexed by message id, and are for the end of the run.
  std::vector<bool> deliverable() const;
  std::vector<bool> dead_lettered() const;

 private:
  // A Kafka replica's contents, by offset. The group's position is kept with the first replica.
  struct Log {
    std::vector<MessageId> messages;  // none where there is nothing to deliver
    sim::PlaceId leader;
    std::int64_t position = 0;
  };

  void on_copy_added(sim::RecordId id, const sim::Record& record);
  void on_copy_gone(sim::RecordId id, const sim::Record& record);
  void move_position(sim::RecordId id, Log& partition, std::int64_t position);
  void change_leader(sim::RecordId id, Log& partition, sim::PlaceId leader);
  bool is_ahead_of_group(sim::PlaceId place, std::int64_t offset) const;
  template <typename Visit>
  void each_between(const Log& partition, std::int64_t from, std::int64_t to, Visit visit) const;
  void add_lag(std::int64_t change);

  const messaging::Topology& topology_;
  messaging::GroupId group_;
  GroupReport& report_;
  std::vector<sim::RecordId>& last_setback_;
  std::vector<bool> is_ours_;  // by place
  std::vector<Log> logs_;      // by place
  std::vector<bool> was_stored_;
  std::vector<std::int32_t> queued_;
  std::vector<std::int32_t> dead_;
  std::int64_t lag_ = 0;
};

}  // namespace acklab::analysis
