#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "core/messaging/broker.hpp"
#include "core/messaging/kafka/leader.hpp"
#include "core/messaging/kafka/metadata_cache.hpp"

namespace acklab::messaging::kafka {

// One broker process. A fetch that it cannot answer, because there is nothing new or because it
// does not lead in the epoch that the fetch names, waits until it can or until another replaces it.
class Server final : public sim::Process {
 public:
  Server(const Cluster& cluster, Node& node, BrokerId id, const Repeater& repeater);

  void boot() override;
  void lose_memory() override { memory_.reset(); }

  void on_produce(ProduceRequest&& request, const sim::Strikes& strikes);
  void on_marker(const Marker& marker);
  void on_fetch(const FetchRequest& request);
  void on_replica_fetch(const ReplicaFetch& fetch);
  void on_replica_data(const ReplicaData& data);
  void on_replica_timeout(PartitionId partition, RequestId id);
  void on_isr_answer(PartitionId partition, Epoch epoch);

 private:
  struct Role {
    Replica* replica = nullptr;
    Leadership known;
    std::unique_ptr<Leader> leader;
    RequestId own_fetch;  // while following
    std::vector<ReplicaFetch> early_fetches;
    std::vector<FetchRequest> consumers;
    std::vector<std::pair<Marker, Offset>> unconfirmed_markers;
    Timer retention;
  };
  struct Memory {
    std::unique_ptr<MetadataCache> metadata;
    std::vector<std::function<void()>> until_loaded;
    std::vector<Role> roles;  // in the order of the replicas
    Fifo<ProduceRequest> unanswered;
    std::uint32_t requests = 0;
  };

  Role& role_in(PartitionId partition) { return memory_->roles[slots_[partition.value]]; }
  Cargo accepted_at(Site step, const ProduceRequest& request) const;
  void on_metadata();
  void on_link(NodeId peer, Link state);
  void take_role(Role& role);
  void follow(Role& role);
  void store(ProduceRequest::Batch& batch, const ProduceRequest& request, bool fails);
  void watch_retention(Role& role);

  void serve();
  bool confirm_produces();
  bool settle(ProduceRequest::Batch& batch, scenario::Acks acks);
  void confirm_markers(Role& role);
  void answer_consumers(Role& role);
  void answer(const FetchRequest& request, FetchResponse response);

  const Cluster& cluster_;
  Node& node_;
  BrokerId id_;
  const Repeater& repeater_;
  std::deque<Replica> disk_;
  std::vector<std::size_t> slots_;  // by partition: which of them is its replica
  std::unique_ptr<Memory> memory_;
};

}  // namespace acklab::messaging::kafka
