#pragma once

#include <functional>
#include <map>

#include "core/messaging/kafka/group_coordinator.hpp"
#include "core/messaging/kafka/resender.hpp"

namespace acklab::messaging::kafka {

struct Membership {
  MemberId member;  // none before the first join, and after an eviction
  Generation generation = 0;

  friend bool operator==(const Membership&, const Membership&) = default;
};

// Carries a consumer's offset commits to the coordinator, and remembers what is committed.
class Committer {
 public:
  using Done = std::function<void(std::optional<Problem>)>;
  enum class Persistence : std::uint8_t {
    until_answered,  // commitSync
    once,            // an automatic commit, which the next one supersedes
  };

  Committer(Node& node, Port<GroupCoordinator> coordinator, const scenario::KafkaSettings& client,
            const Membership& membership);

  void send(Offsets offsets, Cargo covered, Persistence persistence, Done done);
  void on_reply(RequestId id, std::optional<Problem> problem);
  bool can_commit() const;

  std::optional<Position> committed(PartitionId partition) const;
  void note_committed(PartitionId partition, std::optional<Position> position);

 private:
  struct Pending {
    Pending(Node& node, NodeId coordinator, Duration timeout)
        : resender(node, coordinator, timeout) {}

    Commit commit;
    Cargo covered;
    Done done;
    Resender resender;
  };

  void transmit(RequestId id);

  Node& node_;
  Port<GroupCoordinator> coordinator_;
  const scenario::KafkaSettings& client_;
  const Membership& membership_;
  std::map<RequestId, Pending> pending_;
  std::uint32_t requests_ = 0;
  std::map<PartitionId, std::optional<Position>> committed_;
};

}  // namespace acklab::messaging::kafka
