#pragma once

#include <array>
#include <functional>
#include <vector>

#include "core/messaging/kafka/batch_queue.hpp"
#include "core/messaging/kafka/metadata_cache.hpp"

namespace acklab::messaging::kafka {

// The producer client: partitioning, batching, the in-flight window, retries and timeouts.
class Producer final : public Publisher {
 public:
  // `on_metadata` is for a transactional wrapper, which picks partitions and stamps itself.
  Producer(const Cluster& cluster, Node& node, const Outlet& outlet,
           std::function<void()> on_metadata = nullptr);

  void publish(MessageId message, Done done) override;
  void when_worth_resending(MessageId message, const std::function<void()>& resend) override;
  void on_response(const ProduceRequest& response);

  bool has_metadata() const { return metadata_.is_loaded(); }
  PartitionId choose_partition(MessageId message);
  void publish_to(PartitionId partition, PendingRecord&& record);
  // Every record of the transaction before must have been settled.
  void begin_transaction(Pid pid, Epoch epoch);

 private:
  struct Request {
    RequestId id;
    bool is_settled = false;
    Timer timeout;
  };
  // A `send` that has not returned: it waits for metadata, or for room in the buffer.
  struct Blocked {
    PendingRecord record;
    PartitionId partition;
    Instant deadline;
  };
  struct KeyHash {
    scenario::KeyId key;
    std::uint32_t hash = 0;
  };

  void pump();
  bool can_admit() const;
  void admit(PartitionId partition, PendingRecord&& record);
  void admit_blocked();
  void expire_batches();
  bool can_send_to(BrokerId broker) const;
  BrokerId find_ready_broker();
  bool send_to(BrokerId broker);
  void wake_for_next_deadline();

  void settle_request(BrokerId broker, RequestId id);
  void fail_request(BrokerId broker, RequestId id, Problem problem);
  void on_batch_error(BatchQueue& queue, Batch& batch, Problem problem, BrokerId broker);
  void finish(BatchQueue& queue, Batch& batch, Published outcome);
  void report_finished();
  void on_link(NodeId peer, Link state);
  void release_resends();
  bool is_futile(MessageId message) const;

  BatchQueue& queue_of(PartitionId partition) { return queues_[cluster_[partition].number]; }
  PartitionId partition_at(std::size_t number) const { return cluster_[topic_].partitions[number]; }
  PartitionId partition_by_key(MessageId message) const;

  const Cluster& cluster_;
  Node& node_;
  Outlet outlet_;
  const scenario::KafkaSettings& client_;
  const scenario::KafkaProducerSettings& settings_;
  TopicId topic_;
  MetadataCache metadata_;
  Stamp stamp_;
  mutable std::array<KeyHash, 64> key_hashes_;  // of keys met lately

  Fifo<Blocked> blocked_;
  std::int64_t buffered_bytes_ = 0;
  std::size_t waiting_batches_ = 0;     // not in flight
  std::vector<BatchQueue> queues_;      // by partition number
  std::vector<Fifo<Request>> windows_;  // by broker; slides only past settled requests
  std::uint32_t requests_ = 0;
  Fifo<std::pair<Done, Published>> finished_;
  std::vector<std::pair<MessageId, std::function<void()>>> parked_resends_;
  Instant first_expiry_ = sim::never;  // no batch reaches its delivery timeout sooner
  bool is_pumping_ = false;
  Timer wake_;
  Instant wake_at_;  // while that is set

  std::uint32_t sticky_partition_ = 0;
  std::int64_t sticky_bytes_ = 0;
  Instant sticky_since_;
};

}  // namespace acklab::messaging::kafka
