#include "core/scenario/settings/unmodelled.hpp"

#include <algorithm>
#include <array>

#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

constexpr std::string_view kafka_java_clients =
    "allow.auto.create.topics auto.include.jmx.reporter bootstrap.controllers bootstrap.servers "
    "check.crcs client.dns.lookup client.id client.rack compression.gzip.level "
    "compression.lz4.level compression.type compression.zstd.level connections.max.idle.ms "
    "default.api.timeout.ms enable.metrics.push exclude.internal.topics fetch.max.bytes "
    "fetch.max.wait.ms fetch.min.bytes group.id group.remote.assignor interceptor.classes "
    "key.deserializer key.serializer max.request.size metadata.max.idle.ms "
    "metadata.recovery.rebootstrap.trigger.ms metadata.recovery.strategy metric.reporters "
    "partitioner.adaptive.partitioning.enable partitioner.availability.timeout.ms "
    "partitioner.class partitioner.ignore.keys receive.buffer.bytes reconnect.backoff.max.ms "
    "reconnect.backoff.ms send.buffer.bytes share.acknowledgement.mode share.acquire.mode "
    "transaction.two.phase.commit.enable value.deserializer value.serializer application.id "
    "processing.guarantee auto.register.schemas use.latest.version specific.avro.reader";

constexpr std::string_view kafka_librdkafka =
    "api.version.fallback.ms api.version.request api.version.request.timeout.ms "
    "batch.num.messages broker.address.family broker.address.ttl broker.version.fallback "
    "compression.codec compression.level consume.callback.max.messages "
    "coordinator.query.interval.ms debug delivery.report.only.error enable.gapless.guarantee "
    "enable.partition.eof enable.random.seed enable.sasl.oauthbearer.unsecure.jwt "
    "enable.ssl.certificate.verification fetch.error.backoff.ms fetch.queue.backoff.ms "
    "fetch.wait.max.ms group.protocol.type log.connection.close log.queue log.thread.name "
    "log_level message.copy.max.bytes message.max.bytes metadata.broker.list "
    "offset.store.method plugin.library.paths queue.buffering.backpressure.threshold "
    "queue.buffering.max.kbytes queue.buffering.max.messages queued.max.messages.kbytes "
    "queued.min.messages queuing.strategy receive.message.max.bytes statistics.interval.ms "
    "sticky.partitioning.linger.ms topic.blacklist topic.metadata.propagation.max.ms "
    "topic.metadata.refresh.fast.interval.ms topic.metadata.refresh.interval.ms "
    "topic.metadata.refresh.sparse";

constexpr std::string_view kafka_servers =
    "advertised.listeners authorizer.class.name auto.create.topics.enable "
    "auto.leader.rebalance.enable background.threads broker.heartbeat.interval.ms broker.id "
    "broker.rack cleanup.policy controlled.shutdown.enable delete.retention.ms "
    "delete.topic.enable file.delete.delay.ms flush.messages flush.ms group.max.size "
    "index.interval.bytes inter.broker.listener.name inter.broker.protocol.version "
    "leader.imbalance.check.interval.seconds listeners local.retention.bytes local.retention.ms "
    "log.cleanup.policy log.dir log.dirs log.flush.interval.messages log.flush.interval.ms "
    "log.message.timestamp.type log.roll.hours max.compaction.lag.ms max.message.bytes "
    "message.timestamp.type min.cleanable.dirty.ratio min.compaction.lag.ms node.id "
    "num.io.threads num.network.threads num.recovery.threads.per.data.dir num.replica.fetchers "
    "offsets.commit.timeout.ms offsets.topic.num.partitions offsets.topic.replication.factor "
    "preallocate process.roles producer.id.expiration.ms queued.max.requests "
    "remote.storage.enable replica.fetch.backoff.ms replica.fetch.max.bytes "
    "replica.fetch.min.bytes replica.fetch.wait.max.ms replica.socket.timeout.ms "
    "segment.index.bytes segment.jitter.ms super.users transactional.id.expiration.ms";

constexpr std::string_view rabbitmq_names =
    "alternate-exchange auto_delete blocked_connection_timeout channel_max connection_attempts "
    "connection_name connection_timeout content_encoding content_type correlation_id "
    "default_pass default_user default_vhost exchange exclusive frame_max global_qos host "
    "internal locale message_id passive password port prefetch_size priority queue reply_to "
    "retry_delay socket_timeout uri url username vhost virtual_host x-cancel-on-ha-failover "
    "x-dead-letter-routing-key x-dead-letter-strategy x-delayed-retry-max x-delayed-retry-min "
    "x-delayed-retry-type x-expires x-max-age x-max-in-memory-bytes x-max-in-memory-length "
    "x-max-length-bytes x-max-priority x-priority x-queue-leader-locator x-queue-master-locator "
    "x-queue-mode x-queue-version x-quorum-initial-group-size x-stream-offset";

constexpr std::string_view sqs_names =
    "AttributeNames FifoThroughputLimit KmsDataKeyReusePeriodSeconds KmsMasterKeyId "
    "MaximumMessageSize MessageAttributeNames MessageDeduplicationId MessageGroupId "
    "MessageSystemAttributeNames Policy QueueArn QueueName QueueUrl "
    "ReceiveMessageWaitTimeSeconds ReceiveRequestAttemptId RedriveAllowPolicy RedrivePolicy "
    "RedrivePolicy.deadLetterTargetArn SqsManagedSseEnabled WaitTimeSeconds deadLetterTargetArn "
    "region";

constexpr auto families = std::to_array<std::string_view>({
    "kafka.basic.auth",
    "kafka.bearer.auth",
    "kafka.config.providers",
    "kafka.confluent",
    "kafka.controller",
    "kafka.group.consumer",
    "kafka.group.share",
    "kafka.https",
    "kafka.listener",
    "kafka.log.cleaner",
    "kafka.metrics",
    "kafka.sasl",
    "kafka.schema.registry",
    "kafka.security",
    "kafka.share.coordinator",
    "kafka.socket",
    "kafka.ssl",
    "kafka.transaction.state.log",
    "kafka.zookeeper",
    "rabbitmq.disk_free_limit",
    "rabbitmq.listeners",
    "rabbitmq.management",
    "rabbitmq.ssl_options",
    "rabbitmq.vm_memory_high_watermark",
    "sqs.Tags",
});

}  // namespace

const std::vector<std::string>& unmodelled_keys() {
  static const std::vector<std::string> keys = [] {
    std::vector<std::string> all;
    const auto add = [&](const std::string& section, std::string_view names) {
      for (const std::string& name : split(names, ' ')) all.push_back(section + name);
    };
    add("kafka.", kafka_java_clients);
    add("kafka.", kafka_librdkafka);
    add("kafka.", kafka_servers);
    add("rabbitmq.", rabbitmq_names);
    add("sqs.", sqs_names);
    return all;
  }();
  return keys;
}

bool is_unmodelled(std::string_view key) {
  return std::ranges::any_of(unmodelled_keys(),
                             [&](const std::string& known) { return same_name(known, key); }) ||
         std::ranges::any_of(families, [&](std::string_view family) {
           return same_name(family, key) || key_under(family, key);
         });
}

}  // namespace acklab::scenario
