#include "core/messaging/kafka/metadata_cache.hpp"

#include "core/messaging/kafka/controller.hpp"

namespace acklab::messaging::kafka {

MetadataCache::MetadataCache(const Cluster& cluster, Node& node, Duration max_age,
                             std::function<void()> on_change)
    : node_(node), created_(node.now()), max_age_(max_age), on_change_(std::move(on_change)) {
  node.send(Site::metadata, {}, cluster.controller,
            [self = node.port(*this)](Controller& controller) { controller.on_subscribe(self); });
}

void MetadataCache::on_push(std::shared_ptr<const Metadata> metadata) {
  if (!metadata_) partition_counts_ = metadata->partition_counts;
  metadata_ = std::move(metadata);
  if (partition_counts_ != metadata_->partition_counts && !refresh_.is_set()) {
    refresh_ = node_.timer(sim::next_tick(created_, max_age_, node_.now()), [this] {
      partition_counts_ = metadata_->partition_counts;
      on_change_();
    });
  }
  on_change_();
}

}  // namespace acklab::messaging::kafka
