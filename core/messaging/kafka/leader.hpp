#pragma once

#include <optional>
#include <vector>

#include "core/messaging/kafka/protocol.hpp"

namespace acklab::messaging::kafka {

// One partition on one broker's disk.
struct Replica {
  PartitionId partition;
  PlaceId place;
  Log log;
  Offset high_watermark = 0;
};

// A broker's term as the leader of one partition.
//
// The high watermark is the least log end among the in-sync replicas, and stands still while they
// are fewer than the minimum. Only the controller changes that set; a follower that has been
// proposed for it counts already, so that nothing is confirmed that a possible successor lacks.
class Leader {
 public:
  Leader(const Cluster& cluster, Node& node, BrokerId self, Replica& replica,
         const Metadata& metadata);

  Epoch epoch() const { return epoch_; }
  bool has_followers() const { return !followers_.empty(); }
  bool has_enough_replicas() const { return has_enough_replicas_; }

  void on_metadata(const Metadata& metadata);
  void on_isr_answer();
  void on_fetch(const ReplicaFetch& fetch);
  // After any of the above, and after an append.
  void review();
  void answer_followers();

 private:
  struct Follower {
    BrokerId id;
    std::optional<Offset> end;  // unknown until it fetches
    Instant behind_since;       // never while it has everything
    Offset sent_until = 0;
    Instant sent_at;
    std::optional<ReplicaFetch> waiting;
  };

  void advance_high_watermark();
  void propose_changes();
  void propose(BrokerId follower, bool is_joining);
  Instant removal_time(const Follower& follower) const;
  void answer(Follower& follower, const ReplicaFetch& fetch, Offset first, Offset end);

  const Cluster& cluster_;
  Node& node_;
  Replica& replica_;
  BrokerId self_;
  Epoch epoch_;
  Offset epoch_start_;
  BrokerSet in_sync_;
  bool has_enough_replicas_ = false;
  BrokerSet fenced_;
  BrokerId joining_;
  bool awaits_controller_ = false;
  std::vector<Follower> followers_;
  Timer lag_check_;
};

// As long as a broker waits for another's answer: replica.socket.timeout.ms.
inline constexpr Duration replica_timeout = sim::seconds(30);

}  // namespace acklab::messaging::kafka
