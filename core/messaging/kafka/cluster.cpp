#include "core/messaging/kafka/cluster.hpp"

#include <algorithm>

namespace acklab::messaging::kafka {
namespace {

std::uint32_t partitions_ever(const scenario::Scenario& scenario, const std::string& topic) {
  std::uint32_t count = scenario.vendor.kafka.cluster.num_partitions;
  for (const scenario::Action& action : scenario.actions) {
    const auto* added = std::get_if<scenario::AddPartitions>(&action.what);
    if (added != nullptr && added->topic == topic) count += added->count;
  }
  return count;
}

Partition place_partition(Cluster& cluster, TopicId topic, std::uint32_t number) {
  Topology& topology = cluster.world.topology;
  const std::vector<NodeId> brokers = topology.cast.nodes_of(scenario::Role::broker);
  const std::string& name = cluster[topic].name;
  Partition partition{topic, number};
  const PlaceId first = PlaceId::at(topology.places.size());
  for (std::uint32_t replica = 0; replica < cluster.settings.replication_factor; ++replica) {
    const BrokerId broker = BrokerId::at((number + replica) % brokers.size());
    partition.replicas.push_back(broker);
    partition.places.push_back(
        topology.add({.kind = PlaceKind::log,
                      .name = name,
                      .host = brokers[broker.value],
                      .groups = cluster.world.groups_reading(name),
                      .partition = number,
                      .first_replica = first,
                      .added_later = number >= cluster.settings.num_partitions}));
  }
  return partition;
}

}  // namespace

TopicId Cluster::topic_named(const std::string& name) const {
  const auto found = std::ranges::find(topics, name, &Topic::name);
  return found == topics.end() ? TopicId{}
                               : TopicId::at(static_cast<std::size_t>(found - topics.begin()));
}

BrokerId Cluster::broker_on(NodeId node) const {
  const auto found = std::ranges::find(brokers, node, &Port<Server>::node);
  return found == brokers.end() ? BrokerId{}
                                : BrokerId::at(static_cast<std::size_t>(found - brokers.begin()));
}

Cluster lay_out_cluster(World& world) {
  Cluster cluster{world, world.scenario.vendor.kafka.cluster};
  for (const std::string& name : world.sources()) {
    const TopicId topic = TopicId::at(cluster.topics.size());
    cluster.topics.push_back({name, {}});
    for (std::uint32_t number = 0; number < partitions_ever(world.scenario, name); ++number) {
      cluster.topics.back().partitions.push_back(PartitionId::at(cluster.partitions.size()));
      cluster.partitions.push_back(place_partition(cluster, topic, number));
    }
  }
  return cluster;
}

}  // namespace acklab::messaging::kafka
