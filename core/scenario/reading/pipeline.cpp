#include "core/scenario/reading/pipeline.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/scenario/cast.hpp"
#include "core/scenario/durations.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/settings/value_type.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

// The roles, and the words that may follow "consumer." in a key.
constexpr auto reserved_names =
    std::to_array<std::string_view>({"producer", "relay", "broker", "controller", "consumer",
                                     "gateway", "kafka", "rabbitmq", "sqs"});

struct EntryName {
  std::string name;
  std::string_view role;
  Location where;
};

// "billing" for "billing-2", which would be one of its instances.
std::string without_number(const std::string& name) {
  const std::size_t dash = name.rfind('-');
  const bool is_numbered = dash != std::string::npos && parse_integer(name.substr(dash + 1));
  return is_numbered ? name.substr(0, dash) : name;
}

void check_name(const EntryName& entry, const std::vector<EntryName>& all) {
  const auto fail = [&](std::string_view key) {
    refuse(entry.where, key, arg("name", entry.name), arg("side", entry.role));
  };
  const std::string name = fold(entry.name);
  const std::string stem = without_number(name);
  if (name.find('.') != std::string::npos) fail("scenario.pipeline.dot_in_name");
  if (stem != entry.role && std::ranges::find(reserved_names, stem) != reserved_names.end()) {
    fail("scenario.pipeline.reserved_name");
  }
  for (const EntryName& other : all) {
    const std::string other_name = fold(other.name);
    if (&other < &entry && other_name == name) fail("scenario.pipeline.name_twice");
    const bool is_its_node = other.role == "consumer" ? stem != name && stem == other_name
                                                      : name == other_name + "-relay";
    if (is_its_node) fail("scenario.pipeline.reserved_name");
  }
}

void check_names(const Scenario& scenario, const PipelineLocations& locations) {
  std::vector<EntryName> all;
  all.reserve(scenario.producers.size() + scenario.consumers.size());
  for (std::size_t index = 0; index < scenario.producers.size(); ++index) {
    all.push_back({scenario.producers[index].name, "producer", locations.producer_names[index]});
  }
  for (std::size_t index = 0; index < scenario.consumers.size(); ++index) {
    all.push_back({scenario.consumers[index].name, "consumer", locations.consumers[index].name});
  }
  for (const EntryName& entry : all) check_name(entry, all);
}

bool feeds_itself(const ConsumerSettings& forwarder, const Scenario& scenario) {
  std::vector<std::string> reached{forwarder.to};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    if (reached[next] == forwarder.from) return true;
    for (const ConsumerSettings& consumer : scenario.consumers) {
      if (consumer.from == reached[next] && std::ranges::count(reached, consumer.to) == 0) {
        reached.push_back(consumer.to);
      }
    }
  }
  return false;
}

}  // namespace

std::vector<std::string> topics_of(const Scenario& scenario) {
  std::vector<std::string> topics;
  const auto add = [&](const std::string& topic) {
    if (!topic.empty() && std::ranges::count(topics, topic) == 0) topics.push_back(topic);
  };
  for (const ProducerSettings& producer : scenario.producers) add(producer.to);
  for (const ConsumerSettings& consumer : scenario.consumers) add(consumer.to);
  return topics;
}

void check_pipeline(const Scenario& scenario, const PipelineLocations& locations,
                    Warnings& warnings) {
  check_names(scenario, locations);
  if (scenario.broker == BrokerKind::none &&
      (scenario.consumers.size() > 1 || scenario.consumers[0].handler == HandlerKind::forward)) {
    refuse(locations.broker, "scenario.pipeline.needs_broker");
  }
  for (std::size_t index = 0; index < scenario.consumers.size(); ++index) {
    const ConsumerSettings& consumer = scenario.consumers[index];
    if (consumer.handler != HandlerKind::forward) continue;
    const Location& where = locations.consumers[index].to;
    if (consumer.to.empty())
      refuse(where, "scenario.pipeline.needs_to", arg("name", consumer.name));
    if (feeds_itself(consumer, scenario)) {
      refuse(where, "scenario.pipeline.cycle", arg("name", consumer.name),
             arg("from", consumer.from));
    }
  }
  const std::vector<std::string> topics = topics_of(scenario);
  for (std::size_t index = 0; index < scenario.consumers.size(); ++index) {
    const std::string& from = scenario.consumers[index].from;
    if (std::ranges::count(topics, from) == 0) {
      refuse(locations.consumers[index].from, "scenario.pipeline.no_writer", arg("topic", from),
             arg("nearest", nearest(from, topics)));
    }
  }
  for (std::size_t index = 0; index < scenario.producers.size(); ++index) {
    const std::string& to = scenario.producers[index].to;
    if (std::ranges::count(scenario.consumers, to, &ConsumerSettings::from) > 0) continue;
    warnings.push_back(
        remark(locations.producer_names[index], "scenario.pipeline.no_reader", arg("topic", to)));
  }
}

void check_size(const Scenario& scenario, const Location& file) {
  if (std::cmp_greater(cast_of(scenario).roster.nodes.size(), limits::nodes)) {
    refuse(file, "scenario.limit.nodes", arg("limit", limits::nodes));
  }
  if (scenario.workload.size() > limits::messages) {
    refuse(file, "scenario.limit.messages", arg("limit", limits::messages));
  }
  Duration span;
  for (const Phase& phase : scenario.workload.phases) span = span + phase.every * phase.messages;
  if (span > limits::time) {
    refuse(file, "scenario.limit.time", arg("limit", spell_duration(limits::time)));
  }
  if (scenario.broker != BrokerKind::kafka) return;
  const KafkaClusterSettings& cluster = scenario.vendor.kafka.cluster;
  // Each group may have a dead-letter topic.
  std::int64_t partitions =
      (std::ssize(topics_of(scenario)) + std::ssize(scenario.consumers)) * cluster.num_partitions;
  for (const Action& action : scenario.actions) {
    if (const auto* more = std::get_if<AddPartitions>(&action.what)) partitions += more->count;
  }
  if (partitions * cluster.replication_factor > limits::replicas) {
    refuse(file, "scenario.limit.replicas", arg("limit", limits::replicas));
  }
}

}  // namespace acklab::scenario
