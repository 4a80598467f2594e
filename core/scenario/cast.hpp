#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/scenario/scenario.hpp"
#include "core/sim/roster.hpp"

namespace acklab::scenario {

enum class Role : std::uint8_t {
  producer,
  relay,
  broker,
  controller,  // Kafka's controller and coordinators, which do not fail
  consumer,
  gateway,
  orchestrator,
  job,
  writer,
  compactor,
  log,  // the store that takes a table's commits
  cleaner,
  reader,
};

inline constexpr auto role_names = std::to_array<std::string_view>(
    {"producer", "relay", "broker", "controller", "consumer", "gateway", "orchestrator", "job",
     "writer", "compactor", "log", "cleaner", "reader"});

constexpr std::string_view name_of(Role role) {
  return role_names.at(static_cast<std::size_t>(role));
}

constexpr Lab lab_of(Role role) {
  if (role < Role::orchestrator) return Lab::messaging;
  return role < Role::writer ? Lab::batch : Lab::lake;
}

// The others stand for services that are taken not to fail.
constexpr bool can_fail(Role role) {
  return role != Role::controller && role != Role::orchestrator && role != Role::log;
}

struct Part {
  Role role{};
  std::uint16_t owner = 0;  // the ProducerId of a producer or relay; the GroupId of a consumer
};

// The nodes that a scenario calls for, from upstream to downstream.
struct Cast {
  sim::Roster roster;
  std::vector<Part> parts;  // by ActorId

  const Part& part_of(sim::NodeId node) const { return parts[roster[node].actor.value]; }
  // None if the scenario has no such part.
  sim::ActorId actor_of(Role role, std::uint16_t owner = 0) const;
  std::vector<sim::NodeId> nodes_of(Role role, std::uint16_t owner = 0) const;
};

Cast cast_of(const Scenario& scenario);

// Whether the group's settings, or those of an instance that an action starts, pass the test.
bool any_instance(const Scenario& scenario, GroupId group, bool (*test)(const ConsumerSettings&));

constexpr bool calls_gateway(HandlerKind handler) {
  return handler == HandlerKind::charge || handler == HandlerKind::claim ||
         handler == HandlerKind::notify;
}

}  // namespace acklab::scenario
