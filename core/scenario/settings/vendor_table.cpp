#include "core/scenario/settings/table.hpp"

// The vendors' own names, units, ranges and defaults.
namespace acklab::scenario {
namespace {

using types::choice;
using types::flag;
using types::free_text;
using types::number;

ValueType millis(std::int64_t least = 0, std::int64_t most = int64_max) {
  return types::time_in(sim::milliseconds(1), least, most);
}

ValueType whole_seconds(std::int64_t least, std::int64_t most) {
  return types::time_in(sim::seconds(1), least, most);
}

Setting server(Setting setting) {
  setting.server_wide = true;
  return setting;
}

Setting also(std::string_view alias, Setting setting) {
  setting.aliases.push_back(alias);
  return setting;
}

void declare_replication(Binder& bind, KafkaClusterSettings& cluster, VendorDraft& draft) {
  const ValueType replicas = number(1, limits::brokers);
  bind(draft.brokers, server({"kafka.brokers", replicas.or_none(), "none"}));
  bind(cluster.num_partitions,
       server({"kafka.num.partitions", number(1, limits::partitions), "1"}));
  bind(cluster.replication_factor, server({"kafka.default.replication.factor", replicas, "1"}));
  bind(cluster.min_insync_replicas,
       server({"kafka.min.insync.replicas", number(1, int32_max), "1"}));
  bind(cluster.unclean_leader_election,
       server({"kafka.unclean.leader.election.enable", flag(), "false"}));
  bind(cluster.replica_lag_time_max, server({"kafka.replica.lag.time.max.ms", millis(1), "30000"}));
  bind(cluster.broker_session_timeout,
       server({"kafka.broker.session.timeout.ms", millis(1), "9000"}));
}

void declare_retention(Binder& bind, KafkaClusterSettings& cluster, VendorDraft& draft) {
  bind(cluster.retention,
       also("kafka.log.retention.ms",
            server({"kafka.retention.ms", millis().or_word("-1"), "604800000"})));
  bind(draft.retention_in_minutes,
       server({"kafka.log.retention.minutes",
               types::time_in(sim::minutes(1), -1, int32_max).or_none(), "none"}));
  bind(draft.retention_in_hours,
       server({"kafka.log.retention.hours",
               types::time_in(sim::minutes(60), -1, int32_max).or_none(), "none"}));
  bind(cluster.retention_bytes,
       also("kafka.log.retention.bytes",
            server({"kafka.retention.bytes", number(0, int64_max).or_word("-1"), "-1"})));
  bind(cluster.segment_age,
       also("kafka.log.roll.ms", server({"kafka.segment.ms", millis(1), "604800000"})));
  bind(cluster.segment_bytes,
       also("kafka.log.segment.bytes",
            server({"kafka.segment.bytes", number(1, int32_max), "1073741824"})));
  bind(cluster.retention_check_interval,
       server({"kafka.log.retention.check.interval.ms", millis(1), "300000"}));
}

void declare_coordinators(Binder& bind, KafkaClusterSettings& cluster, VendorDraft& draft) {
  bind(cluster.offsets_retention, server({"kafka.offsets.retention.minutes",
                                          types::time_in(sim::minutes(1), 1, int32_max), "10080"}));
  bind(cluster.offsets_retention_check_interval,
       server({"kafka.offsets.retention.check.interval.ms", millis(1), "600000"}));
  bind(cluster.group_initial_rebalance_delay,
       server({"kafka.group.initial.rebalance.delay.ms", millis(), "3000"}));
  bind(draft.min_session_timeout, server({"kafka.group.min.session.timeout.ms", millis(), "6000"}));
  bind(draft.max_session_timeout,
       server({"kafka.group.max.session.timeout.ms", millis(), "1800000"}));
  bind(draft.max_transaction_timeout,
       server({"kafka.transaction.max.timeout.ms", millis(1), "900000"}));
  bind(cluster.transaction_cleanup_interval,
       server({"kafka.transaction.abort.timed.out.transaction.cleanup.interval.ms", millis(1),
               "10000"}));
}

void declare_kafka_client(Binder& bind, KafkaSettings& kafka) {
  bind(kafka.library, {"kafka.library", choice({"java", "librdkafka"}), "java"});
  bind(kafka.request_timeout, {"kafka.request.timeout.ms", millis(1), "30000"});
  bind(kafka.retry_backoff, {"kafka.retry.backoff.ms", millis(), "100"});
  bind(kafka.retry_backoff_max, {"kafka.retry.backoff.max.ms", millis(), "1000"});
  bind(kafka.metadata_max_age, {"kafka.metadata.max.age.ms", millis(), "300000"});
}

void declare_kafka_producer(Binder& bind, KafkaProducerSettings& producer) {
  bind(producer.acks,
       also("kafka.request.required.acks",
            {"kafka.acks", choice({"0", "1", "all"}).with_synonym("-1", "all"), "all"}));
  bind(producer.enable_idempotence, {"kafka.enable.idempotence", flag(), "true", "false"});
  bind(producer.retries, also("kafka.message.send.max.retries",
                              {"kafka.retries", number(0, int32_max), "2147483647"}));
  bind(producer.max_in_flight,
       also("kafka.max.in.flight",
            {"kafka.max.in.flight.requests.per.connection", number(1, int32_max), "5", "1000000"}));
  bind(producer.delivery_timeout, also("kafka.message.timeout.ms", {"kafka.delivery.timeout.ms",
                                                                    millis(), "120000", "300000"}));
  bind(producer.linger,
       also("kafka.queue.buffering.max.ms", {"kafka.linger.ms", millis().or_fraction(), "5"}));
  bind(producer.batch_size, {"kafka.batch.size", number(0, int32_max), "16384", "1000000"});
  bind(producer.buffer_memory, {"kafka.buffer.memory", number(0, int64_max), "33554432"});
  bind(producer.max_block, {"kafka.max.block.ms", millis(), "60000"});
  bind(producer.partitioner, {"kafka.partitioner",
                              choice({"murmur2_random", "consistent_random"})
                                  .with_synonym("murmur2", "murmur2_random")
                                  .with_synonym("consistent", "consistent_random")
                                  .with_synonym("crc32", "consistent_random"),
                              "murmur2_random", "consistent_random"});
  bind(producer.transactional_id, {"kafka.transactional.id", types::name().or_none(), "none"});
  bind(producer.transaction_timeout, {"kafka.transaction.timeout.ms", millis(1), "60000"});
}

ValueType offset_reset() {
  return choice({"earliest", "latest", "none", "by_duration"}, ValueKind::offset_reset)
      .with_synonym("smallest", "earliest")
      .with_synonym("beginning", "earliest")
      .with_synonym("largest", "latest")
      .with_synonym("end", "latest")
      .with_synonym("error", "none");
}

ValueType assignors() {
  return choice({"range", "roundrobin", "sticky", "cooperative-sticky"}, ValueKind::choice_ranking)
      .with_synonym("RangeAssignor", "range")
      .with_synonym("RoundRobinAssignor", "roundrobin")
      .with_synonym("round-robin", "roundrobin")
      .with_synonym("StickyAssignor", "sticky")
      .with_synonym("CooperativeSticky", "cooperative-sticky")
      .with_synonym("CooperativeStickyAssignor", "cooperative-sticky");
}

void declare_kafka_consumer(Binder& bind, KafkaConsumerSettings& consumer, VendorDraft& draft) {
  bind(draft.auto_commit, {"kafka.enable.auto.commit", flag(), "true"});
  bind(consumer.auto_commit_interval, {"kafka.auto.commit.interval.ms", millis(), "5000"});
  bind(consumer.auto_offset_store, {"kafka.enable.auto.offset.store", flag(), "true"});
  Value reset;
  bind(reset, {"kafka.auto.offset.reset", offset_reset(), "latest"});
  Binder::store(consumer.auto_offset_reset, reset);
  consumer.reset_duration = reset.extra;
  bind(consumer.max_poll_records, {"kafka.max.poll.records", number(1, int32_max), "500"});
  bind(consumer.max_partition_fetch_bytes,
       also("kafka.fetch.message.max.bytes",
            {"kafka.max.partition.fetch.bytes", number(0, int32_max), "1048576"}));
  bind(consumer.max_poll_interval, {"kafka.max.poll.interval.ms", millis(1), "300000"});
  bind(consumer.session_timeout, {"kafka.session.timeout.ms", millis(1), "45000"});
  bind(consumer.heartbeat_interval, {"kafka.heartbeat.interval.ms", millis(1), "3000"});
  bind(consumer.isolation_level,
       {"kafka.isolation.level", choice({"read_uncommitted", "read_committed"}), "read_uncommitted",
        "read_committed"});
  bind(draft.consumer_group_protocol,
       {"kafka.group.protocol", choice({"classic", "consumer"}), "classic"});
  bind(consumer.assignor, {"kafka.partition.assignment.strategy", assignors(),
                           "range, cooperative-sticky", "range, roundrobin"});
  bind(consumer.group_instance_id, {"kafka.group.instance.id", types::name().or_none(), "none"});
}

void declare_rabbit_clients(Binder& bind, RabbitSettings& rabbit) {
  bind(rabbit.version, server({"rabbitmq.version", choice({"4.2", "4.3"}), "4.2"}));
  bind(rabbit.heartbeat, {"rabbitmq.heartbeat", whole_seconds(1, 65'535).or_word("0"), "60"});
  bind(rabbit.exchange_type, {"rabbitmq.exchange_type", choice({"direct", "fanout"}), "direct"});
  bind(rabbit.delay_queue,
       {"rabbitmq.delay_queue", choice({"none", "shared", "per-delay"}), "none"});
  bind(rabbit.confirms, {"rabbitmq.confirms", flag(), "false"});
  bind(rabbit.mandatory, {"rabbitmq.mandatory", flag(), "false"});
  bind(rabbit.persistent,
       {"rabbitmq.delivery_mode",
        choice({"1", "2"}).with_synonym("transient", "1").with_synonym("persistent", "2"), "1"});
  bind(rabbit.routing_key, {"rabbitmq.routing_key", free_text(), ""});
  bind(rabbit.binding_key, {"rabbitmq.binding_key", free_text(), ""});
  bind(rabbit.prefetch_count, {"rabbitmq.prefetch_count", number(0, 65'535), "0"});
  bind(rabbit.consumer_timeout,
       also("rabbitmq.x-consumer-timeout", {"rabbitmq.consumer_timeout", millis(1), "1800000"}));
  bind(rabbit.requeue_with, {"rabbitmq.requeue_with", choice({"nack", "reject"}), "nack"});
  bind(rabbit.retry_queue_ttl, {"rabbitmq.retry_queue_ttl", millis().or_none(), "none"});
}

void declare_rabbit_queue(Binder& bind, RabbitSettings& rabbit, VendorDraft& draft) {
  bind(rabbit.durable, {"rabbitmq.durable", flag(), "true"});
  bind(rabbit.queue_type, {"rabbitmq.x-queue-type", choice({"classic", "quorum"}), "classic"});
  bind(draft.delivery_limit,
       {"rabbitmq.x-delivery-limit", number(-1, int32_max).or_none(), "none"});
  // The empty name is an exchange too: the default one.
  std::string exchange;
  bind(exchange, {"rabbitmq.x-dead-letter-exchange", free_text(), "none"});
  rabbit.dead_letter_exchange = exchange != "none";
  bind(rabbit.message_ttl, {"rabbitmq.x-message-ttl", millis().or_none(), "none"});
  bind(rabbit.max_length, {"rabbitmq.x-max-length", number(0, int32_max).or_none(), "none"});
  bind(rabbit.overflow,
       {"rabbitmq.x-overflow", choice({"drop-head", "reject-publish", "reject-publish-dlx"}),
        "drop-head"});
  bind(rabbit.single_active_consumer, {"rabbitmq.x-single-active-consumer", flag(), "false"});
}

void declare_sqs(Binder& bind, SqsSettings& sqs) {
  bind(sqs.fifo, {"sqs.FifoQueue", flag(), "false"});
  bind(sqs.content_based_deduplication, {"sqs.ContentBasedDeduplication", flag(), "false"});
  bind(sqs.deduplication_scope,
       {"sqs.DeduplicationScope", choice({"queue", "messageGroup"}), "queue"});
  bind(sqs.visibility_timeout, {"sqs.VisibilityTimeout", whole_seconds(0, 43'200), "30"});
  bind(sqs.message_retention,
       {"sqs.MessageRetentionPeriod", whole_seconds(60, 1'209'600), "345600"});
  bind(sqs.delay, {"sqs.DelaySeconds", whole_seconds(0, 900), "0"});
  bind(sqs.max_receive_count, also("sqs.RedrivePolicy.maxReceiveCount",
                                   {"sqs.maxReceiveCount", number(1, 1000).or_none(), "none"}));
  bind(sqs.max_number_of_messages, {"sqs.MaxNumberOfMessages", number(1, 10), "1"});
  bind(sqs.stale_delete, {"sqs.stale_delete", choice({"deletes", "ignored"}), "deletes"});
  bind(sqs.send_batch_size, {"sqs.send_batch_size", number(1, 10), "1"});
  bind(sqs.send_batch_wait, {"sqs.send_batch_wait", types::duration(), "200ms"});
  bind(sqs.extend_visibility_every,
       {"sqs.extend_visibility_every", types::positive_duration().or_none(), "none"});
}

}  // namespace

void declare(Binder& bind, VendorDraft& draft) {
  KafkaSettings& kafka = draft.settings.kafka;
  declare_kafka_client(bind, kafka);  // first, as the library decides other defaults
  declare_kafka_producer(bind, kafka.producer);
  declare_kafka_consumer(bind, kafka.consumer, draft);
  declare_replication(bind, kafka.cluster, draft);
  declare_retention(bind, kafka.cluster, draft);
  declare_coordinators(bind, kafka.cluster, draft);
  declare_rabbit_clients(bind, draft.settings.rabbitmq);
  declare_rabbit_queue(bind, draft.settings.rabbitmq, draft);
  declare_sqs(bind, draft.settings.sqs);
}

}  // namespace acklab::scenario
