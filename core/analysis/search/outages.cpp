#include "core/analysis/search/outages.hpp"

#include <algorithm>

#include "core/messaging/kafka/leader.hpp"
#include "core/messaging/sqs/server.hpp"
#include "core/scenario/cast.hpp"
#include "core/scenario/data_labs/orders.hpp"

namespace acklab::analysis {
namespace {

using scenario::BrokerKind;
using sim::Duration;

constexpr Duration shortest_outage = sim::seconds(1);

}  // namespace

OutageLengths::OutageLengths(const scenario::Scenario& scenario) : scenario_(&scenario) {
  lengths_.fill({std::min(shortest_outage, scenario.search.max_outage)});
  add_data_labs();
  if (scenario.broker == BrokerKind::kafka) add_cluster(scenario.vendor.kafka.cluster);
  for (const scenario::ProducerSettings& producer : scenario.producers) {
    add_publisher(producer.vendor, producer.timeout);
  }
  for (const scenario::ConsumerSettings& consumer : scenario.consumers) add_consumer(consumer);
  for (const scenario::Action& action : scenario.actions) {
    if (const auto* start = std::get_if<scenario::Start>(&action.what)) {
      add_consumer(start->settings);
    }
  }
  if (scenario.broker == BrokerKind::rabbitmq) {
    for (const auto& [message, own] : scenario.workload.overrides) add_expiry(own.ttl);
  }
  for (std::vector<Duration>& lengths : lengths_) {
    std::ranges::sort(lengths);
    lengths.erase(std::ranges::unique(lengths).begin(), lengths.end());
  }
}

// The margin leaves time for the news of the timeout to travel.
Duration OutageLengths::just_past(Duration timeout) const {
  const Duration margin = std::max({std::min(timeout / 10, sim::seconds(1)),
                                    scenario_->latency.longest * 4, sim::milliseconds(1)});
  return std::min(timeout + margin, scenario_->search.max_outage);
}

void OutageLengths::add(Duration timeout, Outages outages) {
  if (timeout >= scenario_->search.max_outage) return;
  for (const Outage outage : outages) {
    lengths_.at(static_cast<std::size_t>(outage)).push_back(just_past(timeout));
  }
}

// Whatever is kept only for a time can be outlasted by an outage of any kind.
void OutageLengths::add_expiry(std::optional<Duration> lifetime) {
  for (std::size_t outage = 0; lifetime && outage < lengths_.size(); ++outage) {
    add(*lifetime, {static_cast<Outage>(outage)});
  }
}

void OutageLengths::add_data_labs() {
  if (scenario_->lab == scenario::Lab::batch) {
    const scenario::JobSettings& job = scenario_->batch.job;
    add_expiry(job.timeout);
    // So that a zombie wakes as its retry begins, and after that has ended.
    add_expiry(job.timeout + job.retry_delay);
    add_expiry(job.timeout + job.retry_delay +
               job.work * std::ssize(dates_of(*scenario_->batch.orders)));
  }
  const scenario::LakeSettings& lake = scenario_->lake;
  if (lake.table.log) add_expiry(lake.table.timeout);
  if (lake.table.log && lake.cleanup.at) add_expiry(lake.cleanup.at->since_start);
}

void OutageLengths::add_cluster(const scenario::KafkaClusterSettings& cluster) {
  using enum Outage;
  add(cluster.broker_session_timeout, {broker_crash, broker_pause});
  add_expiry(cluster.retention + cluster.retention_check_interval);
  if (cluster.retention_bytes) add_expiry(cluster.retention_check_interval);
  if (cluster.replication_factor == 1) return;
  add(cluster.replica_lag_time_max, {late_replication, broker_crash, broker_pause, cut});
  add(messaging::kafka::replica_timeout, {late_replication, broker_pause, cut});
}

void OutageLengths::add_publisher(const scenario::VendorSettings& vendor, Duration timeout) {
  using enum Outage;
  if (scenario_->broker != BrokerKind::kafka) {
    add(timeout, {late_publish, producer_pause, broker_crash, broker_pause});
    if (scenario_->broker == BrokerKind::none) {
      add(timeout, {late_call, consumer_crash, consumer_pause});
    }
    if (scenario_->broker == BrokerKind::sqs && vendor.sqs.fifo) {
      add(messaging::sqs::deduplication_window,
          {late_publish, producer_crash, producer_pause, broker_crash, broker_pause});
    }
    return;
  }
  // A crash closes the connection at once, and a late request is given up on and sent again.
  const scenario::KafkaProducerSettings& producer = vendor.kafka.producer;
  add(vendor.kafka.request_timeout,
      {late_publish, late_replication, producer_pause, broker_pause, cut});
  add(producer.delivery_timeout, {producer_pause, broker_crash, broker_pause, cut});
  if (producer.buffer_memory < scenario_->workload.size() * scenario::message_bytes) {
    add(producer.max_block, {broker_crash, broker_pause, cut});
  }
  if (!producer.transactional_id.empty()) {
    add(producer.transaction_timeout + scenario_->vendor.kafka.cluster.transaction_cleanup_interval,
        {late_publish, late_ack, producer_crash, producer_pause, broker_crash, broker_pause,
         consumer_crash, consumer_pause, cut});
  }
}

void OutageLengths::add_consumer(const scenario::ConsumerSettings& consumer) {
  const bool forwards = consumer.handler == scenario::HandlerKind::forward;
  if (forwards) add_publisher(consumer.vendor, scenario_->producers.front().timeout);
  add_subscription(consumer.vendor, forwards);
  add_expiry(consumer.dedup_ttl);
  add_expiry(consumer.claim_ttl);
  if (!scenario::calls_gateway(consumer.handler)) return;
  const scenario::GatewaySettings& gateway = scenario_->gateway;
  add(gateway.timeout, {Outage::late_call});
  if (consumer.script || gateway.idempotency_key != scenario::IdempotencyKey::none)
    add_expiry(gateway.key_ttl);
}

// How long the broker lets a consumer hold a message.
void OutageLengths::add_lease(Duration timeout, bool forwards) {
  using enum Outage;
  add(timeout, {late_delivery, late_ack, late_call, consumer_pause});
  if (forwards) add(timeout, {late_publish});
}

void OutageLengths::add_subscription(const scenario::VendorSettings& vendor, bool forwards) {
  using enum Outage;
  switch (scenario_->broker) {
    case BrokerKind::kafka: {
      const scenario::KafkaConsumerSettings& consumer = vendor.kafka.consumer;
      const scenario::KafkaClusterSettings& cluster = scenario_->vendor.kafka.cluster;
      add(vendor.kafka.request_timeout, {late_fetch, late_delivery, late_ack, broker_pause});
      add(consumer.session_timeout, {consumer_crash, consumer_pause});
      add(consumer.max_poll_interval, {late_call, consumer_pause});
      if (consumer.max_poll_interval <= vendor.kafka.request_timeout) {
        add(consumer.max_poll_interval, {late_ack});
      }
      if (forwards)
        add(consumer.max_poll_interval, {late_publish, broker_crash, broker_pause, cut});
      add(consumer.session_timeout + cluster.offsets_retention +
              cluster.offsets_retention_check_interval,
          {consumer_crash, consumer_pause});
      break;
    }
    case BrokerKind::rabbitmq: {
      const scenario::RabbitSettings& queue = vendor.rabbitmq;
      // Before 4.3 the broker looks for overdue acks once a minute.
      const bool checks_by_minute = queue.version == scenario::RabbitVersion::v4_2;
      add_lease(queue.consumer_timeout + sim::minutes(checks_by_minute ? 1 : 0), forwards);
      add(queue.heartbeat, {consumer_pause});
      add_expiry(queue.message_ttl);
      break;
    }
    case BrokerKind::sqs:
      add(messaging::sqs::call_patience, {late_fetch, late_delivery, late_ack, broker_pause});
      add_lease(vendor.sqs.visibility_timeout, forwards);
      add(vendor.sqs.visibility_timeout, {broker_crash, broker_pause, consumer_crash});
      if (forwards && vendor.sqs.fifo) {
        add(messaging::sqs::deduplication_window, {consumer_crash, consumer_pause});
      }
      add_expiry(vendor.sqs.message_retention);
      break;
    case BrokerKind::none:
      break;
  }
}

}  // namespace acklab::analysis
