#pragma once

#include <optional>
#include <vector>

#include "core/messaging/kafka/log.hpp"
#include "core/messaging/subscription.hpp"

// What clients and brokers send each other.
namespace acklab::messaging::kafka {

class Fetcher;
class Producer;

using RequestId = sim::Id<struct RequestTag, std::uint32_t>;

struct ProduceRequest {
  struct Batch {
    PartitionId partition;
    Stamp stamp;
    Cargo messages;

    // Filled in by the broker, which sends the batches back as its response.
    std::optional<Problem> problem;
    Offset awaited = 0;  // the high watermark that it must reach
    Epoch leader_epoch = 0;
  };

  RequestId id;
  scenario::Acks acks{};
  Port<Producer> producer;
  Few<Batch> batches;
};

struct FetchRequest {
  RequestId id;
  PartitionId partition;
  Epoch leader_epoch = 0;
  std::optional<Position> position;  // none asks where `auto.offset.reset` leads
  const scenario::KafkaSettings* settings = nullptr;
  Port<Fetcher> fetcher;
};

struct FetchResponse {
  RequestId id;
  PartitionId partition;
  std::vector<Delivery> records;
  std::optional<Position> next;  // none if there is nowhere to go on from
  bool is_reset = false;
  std::optional<Problem> problem;
};

struct ReplicaFetch {
  RequestId id;
  PartitionId partition;
  BrokerId follower;
  Epoch leader_epoch = 0;
  Position position;
  Offset high_watermark = 0;
  Port<Server> reply_to;
};

struct ReplicaData {
  RequestId id;
  PartitionId partition;
  Offset first = 0;  // before the follower's end to truncate it; past it to restart it there
  std::vector<Entry> entries;
  Offset high_watermark = 0;
};

struct Marker {
  PartitionId partition;
  Pid pid;
  Epoch epoch = 0;
  EntryKind kind{};
};

}  // namespace acklab::messaging::kafka
