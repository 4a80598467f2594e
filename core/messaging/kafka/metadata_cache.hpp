#pragma once

#include <functional>
#include <memory>

#include "core/messaging/kafka/cluster.hpp"

namespace acklab::messaging::kafka {

// A node's copy of the cluster's metadata. A change of leader is pushed to it, which stands for the
// refresh that a client makes after an error. Added partitions cause no error, so a client notices
// them only at its next periodic refresh.
class MetadataCache {
 public:
  MetadataCache(const Cluster& cluster, Node& node, Duration max_age,
                std::function<void()> on_change);

  bool is_loaded() const { return metadata_ != nullptr; }
  const Metadata& operator*() const { return *metadata_; }
  const Leadership& operator[](PartitionId id) const { return (*metadata_)[id]; }
  std::uint32_t partition_count(TopicId topic) const { return partition_counts_[topic.value]; }

  void on_push(std::shared_ptr<const Metadata> metadata);

 private:
  Node& node_;
  Instant created_;
  Duration max_age_;
  std::function<void()> on_change_;
  std::shared_ptr<const Metadata> metadata_;
  std::vector<std::uint32_t> partition_counts_;
  Timer refresh_;
};

}  // namespace acklab::messaging::kafka
