#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/sim/time.hpp"

// The vendors' settings as the models use them: defaults, presets and each vendor's own
// validation rules have been applied. Names and defaults are declared in the settings table.
namespace acklab::scenario {

using sim::Duration;

enum class KafkaLibrary : std::uint8_t { java, librdkafka };
enum class Acks : std::uint8_t { none, leader, all };
enum class Partitioner : std::uint8_t { murmur2, crc32 };
enum class OffsetReset : std::uint8_t { earliest, latest, none, by_duration };
enum class Isolation : std::uint8_t { read_uncommitted, read_committed };
enum class Assignor : std::uint8_t { range, round_robin, sticky, cooperative_sticky };

struct KafkaClusterSettings {
  std::uint32_t brokers{};  // at least the replication factor
  std::uint32_t num_partitions{};
  std::uint32_t replication_factor{};
  std::uint32_t min_insync_replicas{};
  bool unclean_leader_election{};
  Duration replica_lag_time_max;
  Duration broker_session_timeout;
  Duration group_initial_rebalance_delay;
  Duration retention;  // forever for -1
  std::optional<std::int64_t> retention_bytes;
  Duration segment_age;  // segment.ms
  std::int64_t segment_bytes{};
  Duration retention_check_interval;
  Duration offsets_retention;
  Duration offsets_retention_check_interval;
  Duration transaction_cleanup_interval;  // transaction.abort.timed.out.transaction.cleanup...
};

struct KafkaProducerSettings {
  Acks acks{};
  bool enable_idempotence{};
  std::uint32_t retries{};
  std::uint32_t max_in_flight{};
  Duration delivery_timeout;
  Duration linger;
  std::int64_t batch_size{};
  std::int64_t buffer_memory{};
  Duration max_block;
  Partitioner partitioner{};
  std::string transactional_id;  // empty without transactions
  Duration transaction_timeout;
};

struct KafkaConsumerSettings {
  Duration auto_commit_interval;
  bool auto_offset_store{};  // librdkafka
  OffsetReset auto_offset_reset{};
  Duration reset_duration;  // of `by_duration`
  std::uint32_t max_poll_records{};
  std::int64_t max_partition_fetch_bytes{};
  Duration max_poll_interval;
  Duration session_timeout;
  Duration heartbeat_interval;
  Isolation isolation_level{};
  Assignor assignor{};            // the first of partition.assignment.strategy
  std::string group_instance_id;  // empty for a dynamic member; each instance adds its number
};

struct KafkaSettings {
  KafkaLibrary library{};
  Duration request_timeout;
  Duration retry_backoff;
  Duration retry_backoff_max;
  Duration metadata_max_age;
  KafkaClusterSettings cluster;
  KafkaProducerSettings producer;
  KafkaConsumerSettings consumer;
};

enum class RabbitVersion : std::uint8_t { v4_2, v4_3 };
enum class ExchangeType : std::uint8_t { direct, fanout };
enum class QueueType : std::uint8_t { classic, quorum };
enum class Overflow : std::uint8_t { drop_head, reject_publish, reject_publish_dlx };
enum class RequeueMethod : std::uint8_t { nack, reject };
// Publishing into queues with no consumer, whose TTL dead-letters into the real exchange.
enum class DelayQueue : std::uint8_t { none, shared, per_delay };

struct RabbitSettings {
  RabbitVersion version{};
  ExchangeType exchange_type{};
  DelayQueue delay_queue{};
  Duration heartbeat;  // forever for 0

  bool confirms{};
  bool mandatory{};
  bool persistent{};        // delivery_mode
  std::string routing_key;  // may be empty, as may the binding key

  std::string binding_key;
  std::uint32_t prefetch_count{};  // 0 is unlimited
  Duration consumer_timeout;
  RequeueMethod requeue_with{};
  // A retry is a reject into a queue with this TTL, which dead-letters back to the work queue.
  std::optional<Duration> retry_queue_ttl;

  bool durable{};
  QueueType queue_type{};
  std::optional<std::uint32_t> delivery_limit;  // none on a classic queue, and for -1
  bool dead_letter_exchange{};
  std::optional<Duration> message_ttl;
  std::optional<std::uint32_t> max_length;
  Overflow overflow{};
  bool single_active_consumer{};
};

enum class DeduplicationScope : std::uint8_t { queue, message_group };
// AWS leaves open what a delete with a superseded receipt handle does on a standard queue.
enum class StaleDelete : std::uint8_t { deletes, ignored };

struct SqsSettings {
  bool fifo{};
  bool content_based_deduplication{};
  DeduplicationScope deduplication_scope{};
  Duration visibility_timeout;
  Duration message_retention;
  Duration delay;  // DelaySeconds
  std::optional<std::uint32_t> max_receive_count;
  StaleDelete stale_delete{};

  std::uint32_t send_batch_size{};  // 1 to 10
  Duration send_batch_wait;

  std::uint32_t max_number_of_messages{};
  // The consumer renews the visibility timeout of what it holds this often.
  std::optional<Duration> extend_visibility_every;
};

struct VendorSettings {
  KafkaSettings kafka;
  RabbitSettings rabbitmq;
  SqsSettings sqs;
};

}  // namespace acklab::scenario
