#include "core/scenario/reading/entries.hpp"

#include <algorithm>
#include <utility>

#include "core/scenario/durations.hpp"
#include "core/scenario/reading/pipeline.hpp"
#include "core/scenario/reading/scripts.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

VendorDraft resolve_vendor(Resolver& resolver, BrokerKind broker) {
  VendorDraft draft;
  declare(resolver, draft);
  if (broker == BrokerKind::kafka) apply_kafka_cluster_rules(resolver, draft);
  return draft;
}

// A long first wait is not cut short by a cap that nobody asked for.
void settle_backoff(Resolver& resolver, std::string_view cap_name, Backoff& backoff) {
  if (backoff.cap >= backoff.base || resolver.written(cap_name) != nullptr) return;
  backoff.cap = backoff.base;
  resolver.derive(cap_name, spell_duration(backoff.cap), "scenario.derived.backoff");
}

ProducerSettings resolve_producer(Resolver& resolver, BrokerKind broker, Warnings& warnings) {
  ProducerSettings producer;
  declare(resolver, producer);
  producer.name = lower_case(producer.name);
  settle_backoff(resolver, "producer.backoff_max", producer.backoff);
  VendorDraft draft = resolve_vendor(resolver, broker);
  if (broker == BrokerKind::kafka) apply_kafka_producer_rules(resolver, draft, warnings);
  if (broker == BrokerKind::sqs) {
    apply_sqs_producer_rules(resolver, draft.settings.sqs, producer.keyed);
  }
  producer.vendor = std::move(draft.settings);
  return producer;
}

ConsumerSettings resolve_consumer(Resolver& resolver, ScriptShelf& scripts,
                                  const Scenario& scenario, Warnings& warnings) {
  ConsumerSettings consumer;
  declare(resolver, consumer);
  consumer.name = lower_case(consumer.name);
  const Assignment* handler = resolver.written("consumer.handler");
  if (handler != nullptr && is_script(trim(handler->text)))
    scripts.give_script(consumer, handler->text, handler->origin.where);
  if (resolver.written("consumer.from") == nullptr) {
    consumer.from = scenario.producers.front().to;
    resolver.derive("consumer.from", consumer.from, "scenario.derived.from");
  }
  // A lane may give a forwarder another handler, and cannot be expected to take `to` away.
  if (consumer.handler != HandlerKind::forward) consumer.to.clear();
  settle_backoff(resolver, "consumer.backoff_max", consumer.backoff);
  VendorDraft draft = resolve_vendor(resolver, scenario.broker);
  if (scenario.broker == BrokerKind::kafka) {
    apply_kafka_consumer_rules(resolver, draft, consumer, warnings);
  }
  if (scenario.broker == BrokerKind::rabbitmq) {
    apply_rabbitmq_queue_rules(resolver, draft, warnings);
  }
  if (scenario.broker == BrokerKind::sqs) {
    apply_sqs_queue_rules(resolver, draft.settings.sqs);
    for (const ProducerSettings& producer : scenario.producers) {
      if (producer.to != consumer.from) continue;
      apply_sqs_producer_rules(resolver, draft.settings.sqs, producer.keyed);
    }
  }
  consumer.vendor = std::move(draft.settings);
  return consumer;
}

// Lists an entry's own settings, and those of its vendor's that differ from everyone's. With one
// producer and one consumer, what a rule made of a setting is everyone's value.
void list_settings(const Resolver& resolver, Side side, const std::string& name,
                   std::vector<SettingValue>& shared, Lane& lane) {
  const Scenario& scenario = lane.scenario;
  const std::size_t entries =
      side == Side::producer ? scenario.producers.size() : scenario.consumers.size();
  const bool is_one_pair = scenario.producers.size() + scenario.consumers.size() == 2;
  const std::string prefix = std::string(name_of(side)) + "." + (entries > 1 ? name + "." : "");
  for (SettingValue value : resolver.values()) {
    const auto own = key_under(name_of(side), value.key);
    if (!own) {
      const auto everyones = std::ranges::find(shared, value.key, &SettingValue::key);
      if (everyones == shared.end()) continue;
      if (is_one_pair && value.origin.layer == Layer::derived) *everyones = value;
      if (everyones->value == value.value) continue;
    }
    value.key = prefix + std::string(own.value_or(value.key));
    lane.settings.push_back(std::move(value));
  }
}

}  // namespace

void resolve_entries(const Assignments& assignments, const Location& file, Lane& lane,
                     Warnings& warnings) {
  Scenario& scenario = lane.scenario;
  const auto resolver_for = [&](Reach reach) {
    return Resolver(assignments.list(), reach, scenario.broker, file);
  };
  Resolver everyone = resolver_for({});
  scenario.vendor = resolve_vendor(everyone, scenario.broker).settings;
  std::vector<SettingValue> shared = everyone.values();
  std::erase_if(shared, [&](const SettingValue& value) {
    return !key_under(name_of(scenario.broker), value.key);
  });

  PipelineLocations locations{.broker = everyone.where({"broker"})};
  scenario.producers.resize(assignments.names().producers.size());
  scenario.consumers.resize(assignments.names().consumers.size());
  for (std::size_t index = 0; index < scenario.producers.size(); ++index) {
    Resolver resolver = resolver_for({Side::producer, index});
    scenario.producers[index] = resolve_producer(resolver, scenario.broker, warnings);
    list_settings(resolver, Side::producer, scenario.producers[index].name, shared, lane);
    locations.producer_names.push_back(resolver.where({"producer.name"}));
  }
  for (std::size_t index = 0; index < scenario.consumers.size(); ++index) {
    Resolver resolver = resolver_for({Side::consumer, index});
    scenario.consumers[index] =
        resolve_consumer(resolver, assignments.scripts(), scenario, warnings);
    list_settings(resolver, Side::consumer, scenario.consumers[index].name, shared, lane);
    locations.consumers.push_back({resolver.where({"consumer.name"}),
                                   resolver.where({"consumer.from"}),
                                   resolver.where({"consumer.to", "consumer.handler"})});
  }
  lane.settings.insert(lane.settings.end(), shared.begin(), shared.end());
  check_pipeline(scenario, locations, warnings);
}

ConsumerSettings resolve_instance(const Assignments& assignments, GroupId group,
                                  const Location& where, const Scenario& scenario,
                                  Warnings& warnings) {
  Resolver resolver(assignments.list(), {Side::consumer, group.value}, scenario.broker, where);
  return resolve_consumer(resolver, assignments.scripts(), scenario, warnings);
}

}  // namespace acklab::scenario
