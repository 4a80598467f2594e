#pragma once

#include <functional>
#include <vector>

#include "core/messaging/kafka/metadata_cache.hpp"

namespace acklab::messaging::kafka {

// Decides which brokers are alive, which replicas are in sync, and who leads.
class Controller {
 public:
  struct IsrChange {
    PartitionId partition;
    BrokerId leader;
    Epoch leader_epoch = 0;
    BrokerId follower;
    bool is_joining = false;
  };

  Controller(const Cluster& cluster, Node& node, std::function<void()> on_change);

  const Metadata& metadata() const { return metadata_; }

  void on_subscribe(Port<MetadataCache> cache);
  void on_isr_change(const IsrChange& change);
  void add_partitions(TopicId topic, std::uint32_t count);

 private:
  void open_partition(PartitionId partition);
  void on_link(NodeId peer, Link state);
  void fence(BrokerId broker);
  void set_in_sync(PartitionId partition, BrokerSet in_sync);
  void elect(PartitionId partition);
  bool exists(PartitionId partition) const;
  void publish();

  const Cluster& cluster_;
  Node& node_;
  std::function<void()> on_change_;
  Metadata metadata_;
  // Replicas that left the ISR while the high watermark stood still, and so still have all of it.
  std::vector<BrokerSet> eligible_;
  std::vector<Timer> sessions_;  // by broker
  std::vector<Port<MetadataCache>> subscribers_;
};

}  // namespace acklab::messaging::kafka
