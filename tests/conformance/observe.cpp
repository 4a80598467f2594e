// The simulator's side of the live comparison. For each lane of a scenario file it prints a line of
// JSON: the settings with presets and defaults filled in, and what a client could have seen.
#include <algorithm>
#include <cstdint>
#include <fstream>
#include <initializer_list>
#include <iostream>
#include <map>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/analysis/run.hpp"
#include "core/messaging/events.hpp"
#include "core/messaging/names.hpp"
#include "core/scenario/load.hpp"
#include "core/scenario/messages.hpp"

namespace acklab {
namespace {

using messaging::Event;
using messaging::PlaceKind;
using nlohmann::json;

template <typename Enum>
const char* spelled(Enum value, std::initializer_list<const char*> names) {
  return std::vector(names).at(static_cast<std::size_t>(value));
}

std::int64_t millis(sim::Duration span) {
  return span.micros / 1000;
}

json or_null(const std::optional<std::uint32_t>& number) {
  return number ? json(*number) : json();
}

json or_null(const std::optional<sim::Duration>& span) {
  return span && *span != sim::forever ? json(millis(*span)) : json();
}

void require(bool condition, const std::string& what) {
  if (!condition) throw std::runtime_error("the live comparison needs " + what);
}

void require_playable(const scenario::Scenario& scenario) {
  require(scenario.broker == scenario::BrokerKind::rabbitmq, "broker = \"rabbitmq\"");
  require(scenario.producers.size() == 1 && scenario.consumers.size() == 1,
          "one producer and one consumer group");
  require(scenario.actions.empty() && !scenario.until, "no actions and no `until`");
  const scenario::ProducerSettings& producer = scenario.producers.front();
  const scenario::ConsumerSettings& consumer = scenario.consumers.front();
  require(producer.pattern == scenario::ProducerPattern::direct, "a direct producer");
  require(consumer.workers == 1 && consumer.handler == scenario::HandlerKind::append,
          "one worker with the append handler");
  const scenario::RabbitSettings& rabbit = consumer.vendor.rabbitmq;
  require(rabbit.version == scenario::RabbitVersion::v4_2, "version 4.2");
  require(rabbit.delay_queue == scenario::DelayQueue::none && !rabbit.retry_queue_ttl,
          "no delay or retry queue");
  for (const sim::Fault& fault : scenario.faults) {
    require(fault.site && fault.subject && !fault.at && !fault.chance &&
                fault.from == sim::Instant{} && fault.until == sim::never,
            "faults by message alone");
  }
}

json messages_of(const scenario::Scenario& scenario) {
  const scenario::RabbitSettings& rabbit = scenario.producers.front().vendor.rabbitmq;
  const scenario::Messages messages(scenario);
  json list = json::array();
  for (auto id = messages.next_due({}); id; id = messages.next_due(id)) {
    const scenario::MessageOverride& extras = messages.extras(id);
    list.push_back({{"id", id.value},
                    {"due_ms", millis(messages.due(id).since_start)},
                    {"work_ms", millis(extras.work.value_or(scenario.consumers.front().work))},
                    {"ttl_ms", or_null(extras.ttl)},
                    {"routing_key", extras.routing_key.value_or(rabbit.routing_key)},
                    {"persistent", extras.persistent.value_or(rabbit.persistent)}});
  }
  return list;
}

json faults_of(const scenario::Scenario& scenario) {
  json list = json::array();
  for (const sim::Fault& fault : scenario.faults) {
    list.push_back({{"verb", spelled(fault.verb, {"drop", "delay", "duplicate", "fail", "crash",
                                                  "pause", "cut"})},
                    {"site", sim::info_of(*fault.site).name},
                    {"message", fault.subject.value},
                    {"attempts", fault.attempts},
                    {"down_ms", or_null(fault.duration)}});
  }
  return list;
}

json producer_of(const scenario::ProducerSettings& producer) {
  return {{"confirms", producer.vendor.rabbitmq.confirms},
          {"mandatory", producer.vendor.rabbitmq.mandatory},
          {"resends", or_null(producer.resends)},
          {"timeout_ms", millis(producer.timeout)}};
}

json queue_of(const scenario::RabbitSettings& rabbit) {
  return {
      {"exchange_type", spelled(rabbit.exchange_type, {"direct", "fanout"})},
      {"binding_key", rabbit.binding_key},
      {"durable", rabbit.durable},
      {"quorum", rabbit.queue_type == scenario::QueueType::quorum},
      {"delivery_limit", or_null(rabbit.delivery_limit)},
      {"dead_letter_exchange", rabbit.dead_letter_exchange},
      {"ttl_ms", or_null(rabbit.message_ttl)},
      {"max_length", or_null(rabbit.max_length)},
      {"overflow", spelled(rabbit.overflow, {"drop-head", "reject-publish", "reject-publish-dlx"})},
      {"single_active_consumer", rabbit.single_active_consumer}};
}

json consumer_of(const scenario::ConsumerSettings& consumer) {
  return {{"count", consumer.count},
          {"start_ms", millis(consumer.start.since_start)},
          {"ack", spelled(consumer.ack, {"before", "after", "after-batch", "contiguous", "auto"})},
          {"on_error", spelled(consumer.on_error, {"retry", "dead-letter", "skip"})},
          {"max_attempts", or_null(consumer.max_attempts)},
          {"prefetch", consumer.vendor.rabbitmq.prefetch_count},
          {"requeue_with", spelled(consumer.vendor.rabbitmq.requeue_with, {"nack", "reject"})}};
}

json handlings_in(const analysis::Run& run, bool counts_deliveries) {
  const std::vector<sim::NodeId> consumers = run.topology.cast.nodes_of(scenario::Role::consumer);
  json list = json::array();
  for (const sim::Record& record : run.trace) {
    if (record.kind != Event::handler_started) continue;
    list.push_back({{"message", record.subject.value},
                    {"consumer", std::ranges::find(consumers, record.node) - consumers.begin() + 1},
                    {"redelivered", record.value > 0},
                    {"delivery_count", counts_deliveries ? record.value : 0}});
  }
  return list;
}

json refusals_in(const analysis::Run& run) {
  json list = json::array();
  for (const sim::Record& record : run.trace) {
    if (record.kind != Event::problem) continue;
    if (record.detail == messaging::Problem::publish_nacked) {
      list.push_back({{"message", record.subject.value}, {"reason", "nacked"}});
    } else if (record.detail == messaging::Problem::no_route) {
      list.push_back({{"message", record.subject.value}, {"reason", "returned"}});
    }
  }
  return list;
}

// The reason as RabbitMQ spells it in the x-death header.
std::string death_reason(const sim::Record& removal) {
  std::string reason(messaging::detail_name(removal));
  std::ranges::replace(reason, '-', '_');
  return reason;
}

json observations_of(const scenario::Scenario& scenario) {
  const analysis::Run run = analysis::run(scenario, sim::Keep::trace);
  std::map<std::uint32_t, std::uint32_t> queued;  // each copy's message
  std::map<std::uint32_t, std::string> reasons;   // why each copy was last removed
  json dead_letters = json::array();
  for (const sim::Record& record : run.trace) {
    if (record.kind == Event::copy_removed) {
      queued.erase(record.item);
      reasons[record.item] = death_reason(record);
    } else if (record.kind == Event::copy_stored || record.kind == Event::copy_moved_in) {
      if (run.topology[record.place].kind == PlaceKind::dead_letters) {
        dead_letters.push_back(
            {{"message", record.subject.value}, {"reason", reasons[record.item]}});
      } else {
        queued[record.item] = record.subject.value;
      }
    }
  }
  std::vector<std::uint32_t> left;
  left.reserve(queued.size());
  for (const auto& [copy, message] : queued) left.push_back(message);
  std::ranges::sort(left);

  const bool quorum =
      scenario.consumers.front().vendor.rabbitmq.queue_type == scenario::QueueType::quorum;
  return {{"refused", refusals_in(run)},
          {"handled", handlings_in(run, quorum)},
          {"dead_letters", dead_letters},
          {"left", left}};
}

void print_lanes(const std::string& path) {
  const std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream text;
  text << file.rdbuf();
  for (const scenario::Lane& lane : scenario::load({path, text.str()}).lanes) {
    const scenario::Scenario& scenario = lane.scenario;
    require_playable(scenario);
    std::cout << json{{"lane", lane.name},
                      {"messages", messages_of(scenario)},
                      {"faults", faults_of(scenario)},
                      {"producer", producer_of(scenario.producers.front())},
                      {"queue", queue_of(scenario.consumers.front().vendor.rabbitmq)},
                      {"consumer", consumer_of(scenario.consumers.front())},
                      {"simulated", observations_of(scenario)}}
              << '\n';
  }
}

}  // namespace
}  // namespace acklab

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::runtime_error("usage: observe SCENARIO.toml");
    acklab::print_lanes(argv[1]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
