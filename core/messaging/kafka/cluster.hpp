#pragma once

#include <bit>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/messaging/world.hpp"

namespace acklab::messaging::kafka {

class Controller;
class DeadLetterTopic;
class GroupCoordinator;
class Server;
class TransactionCoordinator;

using Offset = std::int64_t;
using Epoch = std::uint32_t;
using BrokerId = sim::Id<struct BrokerTag, std::uint8_t>;
using TopicId = sim::Id<struct TopicTag, std::uint16_t>;
using PartitionId = sim::Id<struct PartitionTag, std::uint32_t>;  // across all topics
using Pid = sim::Id<struct PidTag, std::uint32_t>;                // a producer id

struct BrokerSet {
  std::uint32_t bits = 0;

  bool has(BrokerId broker) const { return ((bits >> broker.value) & 1U) != 0; }
  BrokerSet with(BrokerId broker) const { return {bits | (1U << broker.value)}; }
  BrokerSet without(BrokerId broker) const { return {bits & ~(1U << broker.value)}; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(std::popcount(bits)); }
  friend bool operator==(BrokerSet, BrokerSet) = default;
};

// The next offset to read, and the leader epoch of the record before it. The epoch shows when the
// log has been truncated under a reader.
struct Position {
  Offset offset = 0;
  std::optional<Epoch> epoch;  // none after a seek
};

struct Partition {
  TopicId topic;
  std::uint32_t number = 0;
  std::vector<BrokerId> replicas;  // the preferred leader first
  std::vector<PlaceId> places;     // one for each replica
};

struct Topic {
  std::string name;
  std::vector<PartitionId> partitions;  // those that actions will add, too
};

// What never changes in a run: where the replicas are, and everyone's address.
struct Cluster {
  World& world;
  const scenario::KafkaClusterSettings& settings;
  std::vector<Topic> topics;
  std::vector<Partition> partitions;

  std::vector<Port<Server>> brokers;
  Port<Controller> controller;
  Port<TransactionCoordinator> transactions;
  std::vector<Port<GroupCoordinator>> groups;
  std::vector<Port<DeadLetterTopic>> dead_letter_topics;  // by group

  const Topic& operator[](TopicId id) const { return topics[id.value]; }
  const Partition& operator[](PartitionId id) const { return partitions[id.value]; }
  Port<Server> operator[](BrokerId id) const { return brokers[id.value]; }

  TopicId topic_named(const std::string& name) const;
  BrokerId broker_on(NodeId node) const;  // none if it is not a broker
  std::uint32_t min_in_sync() const {
    return std::min(settings.min_insync_replicas, settings.replication_factor);
  }
};

// The topics and partitions that the scenario calls for, with a place for each replica.
Cluster lay_out_cluster(World& world);

struct Leadership {
  BrokerId leader;  // none while offline, or not yet added
  Epoch epoch = 0;
  BrokerSet in_sync;
};

// What the controller publishes.
struct Metadata {
  std::vector<Leadership> partitions;
  std::vector<std::uint32_t> partition_counts;  // by topic
  BrokerSet fenced;

  const Leadership& operator[](PartitionId id) const { return partitions[id.value]; }
};

}  // namespace acklab::messaging::kafka
