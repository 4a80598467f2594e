#pragma once

#include <functional>
#include <map>

#include "core/messaging/kafka/metadata_cache.hpp"
#include "core/messaging/kafka/protocol.hpp"

namespace acklab::messaging::kafka {

// The part of a consumer that keeps a long poll open at the leader of each partition it owns, and
// holds what comes back until `poll` takes it.
class Fetcher {
 public:
  struct Stream {
    std::uint32_t session =
        0;  // changes whenever the position jumps for another reason than a seek
    std::optional<Position> position;  // of the next record for `poll` to return
    std::optional<Position> fetch_from;
    std::optional<Position> last_reset;
    Fifo<Delivery> fetched;
    RequestId request;  // the open long poll
    Leadership asked;
    bool has_failed = false;
  };

  Fetcher(const Cluster& cluster, Node& node, const scenario::KafkaSettings& settings,
          std::function<void()> wake);

  const MetadataCache& metadata() const { return metadata_; }
  const std::map<PartitionId, Stream>& streams() const { return streams_; }
  bool is_current(const Delivery& delivery) const;

  // Starts the partition afresh, in a new session.
  void assign(PartitionId partition, std::optional<Position> position, Cause cause);
  void revoke(PartitionId partition, Cause cause);
  void seek_back(const Delivery& delivery);
  void discard_fetched(Cause cause);

  // Moves up to `most` records into the batch, and the positions past them.
  void take(std::size_t most, Fifo<Delivery>& batch);
  void fetch_more();

  void on_response(const FetchResponse& response);
  void on_timeout(PartitionId partition, RequestId id, MessageId first_lost);

 private:
  Stream* awaiting(PartitionId partition, RequestId id);
  void fetch(PartitionId partition, Stream& stream);
  void discard(Stream& stream, Cause cause);
  void on_metadata();
  void on_link(NodeId peer, Link state);

  const Cluster& cluster_;
  Node& node_;
  const scenario::KafkaSettings& settings_;
  std::function<void()> wake_;
  MetadataCache metadata_;
  std::map<PartitionId, Stream> streams_;
  PartitionId last_taken_{0};
  std::uint32_t sessions_ = 0;
  std::uint32_t requests_ = 0;
};

}  // namespace acklab::messaging::kafka
