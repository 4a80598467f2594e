#include "core/scenario/cast.hpp"

#include <algorithm>

namespace acklab::scenario {
namespace {

sim::ActorId add_actor(Cast& cast, sim::ActorSpec actor, Role role, std::size_t owner) {
  cast.roster.actors.push_back(std::move(actor));
  cast.parts.push_back({role, static_cast<std::uint16_t>(owner)});
  return sim::ActorId::at(cast.parts.size() - 1);
}

void add_single(Cast& cast, const sim::ActorSpec& actor, Role role, std::size_t owner = 0) {
  cast.roster.nodes.push_back({actor.name, add_actor(cast, actor, role, owner)});
}

void add_numbered(Cast& cast, const sim::ActorSpec& actor, std::uint32_t count, Role role,
                  std::size_t owner = 0) {
  const sim::ActorId id = add_actor(cast, actor, role, owner);
  for (std::uint32_t number = 1; number <= count; ++number) {
    cast.roster.nodes.push_back({actor.name + "-" + std::to_string(number), id});
  }
}

std::uint32_t instances_ever(const Scenario& scenario, GroupId group) {
  std::uint32_t count = scenario.consumers[group.value].count;
  for (const Action& action : scenario.actions) {
    const auto* start = std::get_if<Start>(&action.what);
    if (start != nullptr && start->group == group) count = std::max(count, start->instance);
  }
  return count;
}

Cast data_cast(const Scenario& scenario) {
  Cast cast;
  const auto spec = [](Role role) {
    return sim::ActorSpec{std::string(name_of(role)), std::string(name_of(role))};
  };
  const auto add_if = [&](bool takes_part, Role role) {
    if (takes_part) add_single(cast, spec(role), role);
  };
  if (scenario.lab == Lab::batch) {
    add_if(true, Role::orchestrator);
    add_numbered(cast, spec(Role::job), scenario.batch.job.workers, Role::job);
    return cast;
  }
  const LakeSettings& lake = scenario.lake;
  add_if(lake.writer.batches > 0, Role::writer);
  if (lake.compaction.enabled) {
    add_numbered(cast, spec(Role::compactor), lake.compaction.count, Role::compactor);
  }
  add_if(lake.table.log, Role::log);
  add_if(lake.table.log && lake.cleanup.at, Role::cleaner);
  add_if(true, Role::reader);
  return cast;
}

}  // namespace

sim::ActorId Cast::actor_of(Role role, std::uint16_t owner) const {
  for (std::size_t index = 0; index < parts.size(); ++index) {
    if (parts[index].role == role && parts[index].owner == owner) return sim::ActorId::at(index);
  }
  return {};
}

std::vector<sim::NodeId> Cast::nodes_of(Role role, std::uint16_t owner) const {
  return roster.nodes_of(actor_of(role, owner));
}

bool any_instance(const Scenario& scenario, GroupId group, bool (*test)(const ConsumerSettings&)) {
  return test(scenario.consumers[group.value]) ||
         std::ranges::any_of(scenario.actions, [&](const Action& action) {
           const auto* start = std::get_if<Start>(&action.what);
           return start != nullptr && start->group == group && test(start->settings);
         });
}

Cast cast_of(const Scenario& scenario) {
  if (scenario.lab != Lab::messaging) return data_cast(scenario);
  constexpr std::size_t usual_size = 6;
  Cast cast;
  cast.parts.reserve(usual_size);
  cast.roster.actors.reserve(usual_size);
  cast.roster.nodes.reserve(usual_size);
  for (std::size_t index = 0; index < scenario.producers.size(); ++index) {
    const ProducerSettings& producer = scenario.producers[index];
    add_single(cast, {producer.name, "producer"}, Role::producer, index);
    if (producer.pattern == ProducerPattern::outbox) {
      const std::string name = scenario.producers.size() == 1 ? "relay" : producer.name + "-relay";
      add_single(cast, {name, "relay"}, Role::relay, index);
      cast.roster.nodes.back().publishes_for = sim::NodeId::at(cast.roster.nodes.size() - 2);
    }
  }
  if (scenario.broker == BrokerKind::kafka) {
    add_numbered(cast, {"broker", "broker"}, scenario.vendor.kafka.cluster.brokers, Role::broker);
    add_single(cast, {"controller", "controller", true, "broker"}, Role::controller);
  } else if (scenario.broker != BrokerKind::none) {
    add_numbered(cast, {"broker", "broker"}, 1, Role::broker);
  }
  for (std::size_t index = 0; index < scenario.consumers.size(); ++index) {
    add_numbered(cast, {scenario.consumers[index].name, "consumer"},
                 instances_ever(scenario, GroupId::at(index)), Role::consumer, index);
  }
  if (std::ranges::any_of(scenario.consumers, calls_gateway, &ConsumerSettings::handler)) {
    add_single(cast, {"gateway", "gateway"}, Role::gateway);
  }
  return cast;
}

}  // namespace acklab::scenario
