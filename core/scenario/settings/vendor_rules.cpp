#include "core/scenario/settings/vendor_rules.hpp"

#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

constexpr std::string_view idempotence = "kafka.enable.idempotence";
constexpr std::string_view in_flight = "kafka.max.in.flight.requests.per.connection";
constexpr std::string_view transactional_id = "kafka.transactional.id";
constexpr std::string_view delivery_timeout = "kafka.delivery.timeout.ms";
constexpr std::string_view auto_commit = "kafka.enable.auto.commit";

constexpr std::uint32_t remembered_batches = 5;
constexpr std::uint32_t quorum_delivery_limit = 20;

std::int64_t in_millis(Duration span) {
  return span.micros / sim::milliseconds(1).micros;
}

bool is_java(const KafkaSettings& kafka) {
  return kafka.library == KafkaLibrary::java;
}

std::string_view client_error(const KafkaSettings& kafka) {
  return is_java(kafka) ? "ConfigException" : "RD_KAFKA_RESP_ERR__INVALID_ARG";
}

// A preset only fills in, so it gives way to what someone asked for.
void let_presets_give_way(Resolver& resolver, KafkaProducerSettings& producer) {
  const bool transactional = !producer.transactional_id.empty();
  const bool asked = resolver.written(idempotence) != nullptr;
  if (transactional && !asked) {
    producer.enable_idempotence = true;
    resolver.derive(idempotence, "true", "scenario.derived.transactions");
  }
  if (producer.enable_idempotence && (asked || transactional) && producer.retries == 0 &&
      resolver.written("kafka.retries") == nullptr) {
    producer.retries = int32_max;
    resolver.derive("kafka.retries", std::to_string(int32_max), "scenario.derived.idempotence");
  }
}

void check_idempotence(Resolver& resolver, KafkaSettings& kafka, Warnings& warnings) {
  KafkaProducerSettings& producer = kafka.producer;
  const std::string_view error = client_error(kafka);
  const bool transactional = !producer.transactional_id.empty();
  if (!producer.enable_idempotence) {
    if (!transactional) return;
    refuse(resolver.where({idempotence, transactional_id}), "scenario.kafka.needs_idempotence",
           arg("error", error));
  }
  if (producer.max_in_flight > remembered_batches) {
    if (resolver.written(in_flight) != nullptr) {
      refuse(resolver.where({in_flight, idempotence}), "scenario.kafka.in_flight",
             arg("error", error));
    }
    producer.max_in_flight = remembered_batches;
    resolver.derive(in_flight, std::to_string(remembered_batches), "scenario.derived.idempotence");
  }
  if (producer.acks == Acks::all && producer.retries > 0) return;
  const std::string_view culprit = producer.acks == Acks::all ? "kafka.retries" : "kafka.acks";
  const std::string_view needs = producer.acks == Acks::all ? "retries > 0" : "acks = all";
  if (transactional || resolver.written(idempotence) != nullptr) {
    refuse(resolver.where({culprit, idempotence, transactional_id}),
           transactional ? "scenario.kafka.transactions_need" : "scenario.kafka.idempotence_needs",
           arg("error", error), arg("needs", needs));
  }
  producer.enable_idempotence = false;
  resolver.derive(idempotence, "false", "scenario.derived.idempotence_off");
  if (resolver.written(culprit) != nullptr) {
    warnings.push_back(
        remark(resolver.where({culprit}), "scenario.kafka.idempotence_off", arg("needs", needs)));
  }
}

void check_delivery_timeout(Resolver& resolver, KafkaSettings& kafka, Warnings& warnings) {
  Duration& budget = kafka.producer.delivery_timeout;
  const Location where =
      resolver.where({delivery_timeout, "kafka.linger.ms", "kafka.request.timeout.ms"});
  if (!is_java(kafka)) {
    if (budget == Duration{}) budget = sim::forever;
    if (budget > kafka.producer.linger) return;
    refuse(where, "scenario.kafka.message_timeout", arg("error", client_error(kafka)));
  }
  if (kafka.producer.linger != sim::forever &&
      kafka.producer.linger != sim::milliseconds(in_millis(kafka.producer.linger))) {
    refuse(resolver.where({"kafka.linger.ms"}), "scenario.kafka.whole_linger");
  }
  const Duration least = kafka.producer.linger + kafka.request_timeout;
  if (budget >= least) return;
  if (resolver.written(delivery_timeout) != nullptr) {
    refuse(where, "scenario.kafka.delivery_timeout", arg("least", in_millis(least)));
  }
  budget = least;
  resolver.derive(delivery_timeout, std::to_string(in_millis(least)),
                  "scenario.derived.delivery_timeout");
  warnings.push_back(
      remark(where, "scenario.kafka.delivery_timeout_raised", arg("least", in_millis(least))));
}

// `consumer.ack` and `enable.auto.commit` say one thing in two ways, and the later decides.
void settle_ack_mode(Resolver& resolver, bool commits_itself, AckMode& ack) {
  const Assignment* vendor = resolver.written(auto_commit);
  const Assignment* own = resolver.written("consumer.ack");
  if (vendor != nullptr && commits_itself != (ack == AckMode::automatic)) {
    if (own != nullptr && own->origin.layer == vendor->origin.layer &&
        own->reach.entry == vendor->reach.entry) {
      refuse(own->origin.where, "scenario.kafka.ack_conflict",
             arg("other", vendor->origin.where.text()));
    }
    if (own == nullptr || outranks(*vendor, *own)) {
      ack = commits_itself ? AckMode::automatic : AckMode::after;
      resolver.derive("consumer.ack", commits_itself ? "auto" : "after",
                      "scenario.derived.auto_commit");
    }
  }
  resolver.derive(auto_commit, ack == AckMode::automatic ? "true" : "false",
                  "scenario.derived.ack");
}

// A real configuration does not say which library it is for, but its names may.
void warn_of_other_library(const Resolver& resolver, const KafkaSettings& kafka,
                           std::initializer_list<std::string_view> names, Warnings& warnings) {
  if (!is_java(kafka) || resolver.written("kafka.library") != nullptr) return;
  for (const std::string_view name : names) {
    const Assignment* assignment = resolver.written(find_setting(name)->name);
    const std::string_view bare = name.substr(name.find('.') + 1);
    if (assignment != nullptr && fold(assignment->key).ends_with(bare)) {
      warnings.push_back(
          remark(assignment->origin.where, "scenario.kafka.other_library", arg("key", bare)));
    }
  }
}

}  // namespace

void apply_kafka_cluster_rules(Resolver& resolver, VendorDraft& draft) {
  KafkaClusterSettings& cluster = draft.settings.kafka.cluster;
  cluster.brokers = draft.brokers.value_or(cluster.replication_factor);
  resolver.derive("kafka.brokers", std::to_string(cluster.brokers), "scenario.derived.brokers");
  if (cluster.brokers < cluster.replication_factor) {
    refuse(resolver.where({"kafka.default.replication.factor", "kafka.brokers"}),
           "scenario.kafka.replication_factor", arg("replicas", cluster.replication_factor),
           arg("brokers", cluster.brokers));
  }
  const auto coarse =
      draft.retention_in_minutes ? draft.retention_in_minutes : draft.retention_in_hours;
  if (coarse && resolver.written("kafka.retention.ms") == nullptr) {
    const bool unlimited = coarse->micros < 0;
    cluster.retention = unlimited ? sim::forever : *coarse;
    resolver.derive("kafka.retention.ms", std::to_string(unlimited ? -1 : in_millis(*coarse)),
                    "scenario.derived.retention");
  }
}

void apply_kafka_producer_rules(Resolver& resolver, VendorDraft& draft, Warnings& warnings) {
  KafkaSettings& kafka = draft.settings.kafka;
  warn_of_other_library(resolver, kafka,
                        {"kafka.message.timeout.ms", "kafka.message.send.max.retries",
                         "kafka.queue.buffering.max.ms", "kafka.partitioner"},
                        warnings);
  let_presets_give_way(resolver, kafka.producer);
  check_idempotence(resolver, kafka, warnings);
  check_delivery_timeout(resolver, kafka, warnings);
  if (kafka.producer.buffer_memory < message_bytes) {
    refuse(resolver.where({"kafka.buffer.memory"}), "scenario.kafka.buffer_memory",
           arg("bytes", message_bytes));
  }
  if (!kafka.producer.transactional_id.empty() &&
      kafka.producer.transaction_timeout > draft.max_transaction_timeout) {
    refuse(resolver.where({"kafka.transaction.timeout.ms", "kafka.transaction.max.timeout.ms"}),
           "scenario.kafka.transaction_timeout",
           arg("most", in_millis(draft.max_transaction_timeout)));
  }
}

void apply_kafka_consumer_rules(Resolver& resolver, VendorDraft& draft, ConsumerSettings& consumer,
                                Warnings& warnings) {
  constexpr std::string_view session = "kafka.session.timeout.ms";
  KafkaSettings& kafka = draft.settings.kafka;
  warn_of_other_library(resolver, kafka, {"kafka.enable.auto.offset.store"}, warnings);
  settle_ack_mode(resolver, draft.auto_commit, consumer.ack);
  if (kafka.consumer.heartbeat_interval >= kafka.consumer.session_timeout) {
    refuse(resolver.where({"kafka.heartbeat.interval.ms", session}),
           is_java(kafka) ? "scenario.kafka.heartbeat" : "scenario.kafka.heartbeat_too_slow",
           arg("heartbeat", in_millis(kafka.consumer.heartbeat_interval)),
           arg("session", in_millis(kafka.consumer.session_timeout)));
  }
  if (!is_java(kafka) && kafka.consumer.max_poll_interval < kafka.consumer.session_timeout) {
    refuse(resolver.where({"kafka.max.poll.interval.ms", session}), "scenario.kafka.poll_interval",
           arg("error", client_error(kafka)),
           arg("session", in_millis(kafka.consumer.session_timeout)));
  }
  if (kafka.consumer.session_timeout < draft.min_session_timeout ||
      kafka.consumer.session_timeout > draft.max_session_timeout) {
    refuse(resolver.where({session, "kafka.group.min.session.timeout.ms",
                           "kafka.group.max.session.timeout.ms"}),
           "scenario.kafka.session_timeout", arg("least", in_millis(draft.min_session_timeout)),
           arg("most", in_millis(draft.max_session_timeout)));
  }
  if (draft.consumer_group_protocol) {
    warnings.push_back(
        remark(resolver.where({"kafka.group.protocol"}), "scenario.kafka.group_protocol"));
  }
  if (consumer.handler != HandlerKind::forward) {
    kafka.producer.transactional_id.clear();
    return;
  }
  apply_kafka_producer_rules(resolver, draft, warnings);
  const bool acks_in_turn = consumer.ack == AckMode::after || consumer.ack == AckMode::after_batch;
  if (!kafka.producer.transactional_id.empty() && (consumer.workers > 1 || !acks_in_turn)) {
    refuse(resolver.where({acks_in_turn ? "consumer.workers" : "consumer.ack", transactional_id}),
           "scenario.kafka.transactional_forwarder", arg("name", consumer.name));
  }
}

void apply_rabbitmq_queue_rules(Resolver& resolver, VendorDraft& draft, Warnings& warnings) {
  constexpr std::string_view type = "rabbitmq.x-queue-type";
  constexpr std::string_view limit = "rabbitmq.x-delivery-limit";
  RabbitSettings& queue = draft.settings.rabbitmq;
  if (queue.queue_type == QueueType::classic) {
    if (draft.delivery_limit) refuse(resolver.where({limit, type}), "scenario.rabbitmq.limit");
    if (!queue.durable && queue.version >= RabbitVersion::v4_3) {
      refuse(resolver.where({"rabbitmq.durable", "rabbitmq.version"}),
             "scenario.rabbitmq.transient_queue");
    }
    return;
  }
  if (!queue.durable) {
    refuse(resolver.where({"rabbitmq.durable", type}), "scenario.rabbitmq.quorum_durable");
  }
  if (queue.overflow == Overflow::reject_publish_dlx) {
    warnings.push_back(
        remark(resolver.where({"rabbitmq.x-overflow", type}), "scenario.rabbitmq.quorum_overflow"));
    queue.overflow = Overflow::drop_head;
    resolver.derive("rabbitmq.x-overflow", "drop-head", "scenario.derived.overflow");
  }
  const std::int64_t returns = draft.delivery_limit.value_or(quorum_delivery_limit);
  resolver.derive(limit, std::to_string(returns), "scenario.derived.delivery_limit");
  if (returns >= 0) queue.delivery_limit = static_cast<std::uint32_t>(returns);
}

void apply_sqs_queue_rules(const Resolver& resolver, const SqsSettings& sqs) {
  const auto needs_fifo = [&](std::string_view name) {
    refuse(resolver.where({name, "sqs.FifoQueue"}), "scenario.sqs.needs_fifo", arg("key", name));
  };
  if (sqs.fifo) return;
  if (sqs.content_based_deduplication) needs_fifo("sqs.ContentBasedDeduplication");
  if (sqs.deduplication_scope != DeduplicationScope::queue) needs_fifo("sqs.DeduplicationScope");
}

void apply_sqs_producer_rules(const Resolver& resolver, const SqsSettings& sqs, bool keyed) {
  if (sqs.fifo && !keyed) {
    refuse(resolver.where({"producer.keyed", "sqs.FifoQueue"}), "scenario.sqs.needs_group");
  }
}

}  // namespace acklab::scenario
