#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/messaging/kafka/protocol.hpp"

namespace acklab::messaging::kafka {

class Committer;
class Consumer;
using MemberId = sim::Id<struct MemberTag, std::uint32_t>;
using Generation = std::uint32_t;

struct JoinRequest {
  MemberId member;  // none for a new one
  Port<Consumer> consumer;
  const scenario::KafkaConsumerSettings* settings = nullptr;
  std::uint32_t partitions_known = 0;
  std::vector<std::uint32_t> owned;
};

struct JoinResponse {
  MemberId member;
  Generation generation = 0;
  std::vector<std::pair<PartitionId, std::optional<Position>>>
      partitions;  // with what is committed
};

using Offsets = Few<std::pair<PartitionId, Position>>;

struct Commit {
  MemberId member;
  Generation generation = 0;
  Offsets offsets;
};

// One consumer group's membership and committed offsets, in the classic protocol. The join and
// the sync are one round trip here, and heartbeats are computed from the state of the link.
class GroupCoordinator {
 public:
  GroupCoordinator(const Cluster& cluster, Node& node, GroupId group);

  void on_join(const JoinRequest& request);
  void on_leave(Port<Consumer> consumer, Cause cause);
  void on_commit(RequestId id, const Commit& request, const Cargo& covered, Port<Committer> client);
  // Fencing covers this and nothing else: an evicted member's handler runs on regardless.
  std::optional<Problem> commit(const Commit& commit);

 private:
  struct Member {
    MemberId id;
    JoinRequest join;
    bool has_rejoined = false;
    bool has_stopped_heartbeats = false;
    std::vector<std::uint32_t> assigned;
    Instant heartbeat_origin;
    Instant last_commit;
    Timer session;
    Timer next_heartbeat;

    NodeId node() const { return join.consumer.node(); }
    bool is_static() const { return !join.settings->group_instance_id.empty(); }
  };

  Member* find(MemberId id);
  std::vector<Member>::iterator find(Port<Consumer> consumer);
  void on_link(NodeId peer, Link state);
  void await_session_timeout(Member& member);
  void remove(MemberId id, Cause cause);
  void start_rebalance(NodeId instigator);
  void complete_if_all_joined();
  void on_rebalance_timeout();
  void send_assignment(Member& member);
  void watch_offset_retention(NodeId last_member);

  const Cluster& cluster_;
  Node& node_;
  const Topic& topic_;
  std::vector<Member> members_;  // by node, as member ids begin with the client's id
  std::uint32_t members_made_ = 0;
  Generation generation_ = 0;
  std::uint32_t partitions_assigned_ = 0;
  bool is_rebalancing_ = false;
  Timer initial_delay_;
  Timer rebalance_timeout_;
  std::map<PartitionId, Position> offsets_;
  Timer offset_expiry_;
};

}  // namespace acklab::messaging::kafka
