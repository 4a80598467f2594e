#include "core/messaging/kafka/controller.hpp"

#include <algorithm>

#include "core/messaging/kafka/server.hpp"

namespace acklab::messaging::kafka {

Controller::Controller(const Cluster& cluster, Node& node, std::function<void()> on_change)
    : cluster_(cluster),
      node_(node),
      on_change_(std::move(on_change)),
      eligible_(cluster.partitions.size()),
      sessions_(cluster.settings.brokers) {
  metadata_.partitions.resize(cluster.partitions.size());
  metadata_.partition_counts.assign(cluster.topics.size(), cluster.settings.num_partitions);
  for (std::size_t index = 0; index < cluster.partitions.size(); ++index) {
    if (exists(PartitionId::at(index))) open_partition(PartitionId::at(index));
  }
  node.watch_links([this](NodeId peer, Link state) { on_link(peer, state); });
}

bool Controller::exists(PartitionId partition) const {
  return cluster_[partition].number < metadata_.partition_counts[cluster_[partition].topic.value];
}

void Controller::open_partition(PartitionId partition) {
  Leadership& leadership = metadata_.partitions[partition.value];
  for (const BrokerId broker : cluster_[partition].replicas) {
    if (metadata_.fenced.has(broker)) {
      eligible_[partition.value] = eligible_[partition.value].with(broker);
    } else {
      leadership.in_sync = leadership.in_sync.with(broker);
    }
  }
  if (leadership.in_sync.size() >= cluster_.min_in_sync()) eligible_[partition.value] = {};
  const BrokerId preferred = cluster_[partition].replicas.front();
  if (leadership.in_sync.has(preferred)) {
    leadership.leader = preferred;
  } else {
    elect(partition);
  }
}

void Controller::add_partitions(TopicId topic, std::uint32_t count) {
  for (; count > 0; --count) {
    const PartitionId added = cluster_[topic].partitions[metadata_.partition_counts[topic.value]++];
    for (const PlaceId place : cluster_[added].places) {
      node_.record({.kind = Event::partition_added, .place = place});
    }
    open_partition(added);
  }
  publish();
}

void Controller::on_subscribe(Port<MetadataCache> cache) {
  subscribers_.push_back(cache);
  node_.send(Site::metadata, {}, cache,
             [snapshot = std::make_shared<const Metadata>(metadata_)](MetadataCache& subscriber) {
               subscriber.on_push(snapshot);
             });
}

void Controller::publish() {
  const auto snapshot = std::make_shared<const Metadata>(metadata_);
  for (const Port<MetadataCache>& cache : subscribers_) {
    node_.send(Site::metadata, {}, cache,
               [snapshot](MetadataCache& subscriber) { subscriber.on_push(snapshot); });
  }
  on_change_();
}

void Controller::on_link(NodeId peer, Link state) {
  if (state == Link::closed) {
    std::erase_if(subscribers_, [&](const auto& cache) { return cache.node() == peer; });
  }
  const BrokerId broker = cluster_.broker_on(peer);
  if (!broker) return;
  Timer& session = sessions_[broker.value];
  if (state != Link::open) {
    if (session.is_set() || metadata_.fenced.has(broker)) return;
    session = node_.timer(node_.now() + cluster_.settings.broker_session_timeout,
                          [this, broker] { fence(broker); });
    return;
  }
  session.cancel();
  if (!metadata_.fenced.has(broker)) return;
  metadata_.fenced = metadata_.fenced.without(broker);
  for (std::size_t index = 0; index < metadata_.partitions.size(); ++index) {
    const PartitionId partition = PartitionId::at(index);
    if (exists(partition) && !metadata_[partition].leader) elect(partition);
  }
  publish();
}

void Controller::fence(BrokerId broker) {
  metadata_.fenced = metadata_.fenced.with(broker);
  for (std::size_t index = 0; index < metadata_.partitions.size(); ++index) {
    const PartitionId partition = PartitionId::at(index);
    set_in_sync(partition, metadata_[partition].in_sync.without(broker));
    if (metadata_[partition].leader != broker) continue;
    metadata_.partitions[index].leader = {};
    elect(partition);
    if (!metadata_[partition].leader) {
      node_.record({.kind = Event::partition_offline, .place = cluster_[partition].places.front()});
    }
  }
  publish();
}

void Controller::set_in_sync(PartitionId partition, BrokerSet in_sync) {
  BrokerSet& current = metadata_.partitions[partition.value].in_sync;
  if (current == in_sync) return;
  BrokerSet& eligible = eligible_[partition.value];
  eligible.bits =
      in_sync.size() < cluster_.min_in_sync() ? (eligible.bits | current.bits) & ~in_sync.bits : 0;
  current = in_sync;
  node_.record({.kind = Event::isr_changed,
                .place = cluster_[partition].places.front(),
                .value = in_sync.bits});
}

void Controller::elect(PartitionId partition) {
  const Partition& layout = cluster_[partition];
  Leadership& leadership = metadata_.partitions[partition.value];
  const BrokerSet anyone{cluster_.settings.unclean_leader_election ? ~0U : 0U};
  for (const auto& [election, candidates] :
       {std::pair{Election::in_sync, leadership.in_sync},
        std::pair{Election::eligible, eligible_[partition.value]},
        std::pair{Election::unclean, anyone}}) {
    for (std::size_t replica = 0; replica < layout.replicas.size(); ++replica) {
      const BrokerId broker = layout.replicas[replica];
      if (!candidates.has(broker) || metadata_.fenced.has(broker)) continue;
      leadership.leader = broker;
      node_.record({.kind = Event::leader_elected,
                    .detail = election,
                    .place = layout.places[replica],
                    .value = ++leadership.epoch});
      set_in_sync(partition, leadership.in_sync.with(broker));
      if (election == Election::unclean) eligible_[partition.value] = {};
      return;
    }
  }
}

void Controller::on_isr_change(const IsrChange& change) {
  const Leadership& leadership = metadata_[change.partition];
  const bool is_current =
      leadership.leader == change.leader && leadership.epoch == change.leader_epoch;
  if (is_current && !(change.is_joining && metadata_.fenced.has(change.follower))) {
    set_in_sync(change.partition, change.is_joining ? leadership.in_sync.with(change.follower)
                                                    : leadership.in_sync.without(change.follower));
    publish();
  }
  node_.send(Site::metadata, {}, cluster_[change.leader], [change](Server& leader) {
    leader.on_isr_answer(change.partition, change.leader_epoch);
  });
}

}  // namespace acklab::messaging::kafka
