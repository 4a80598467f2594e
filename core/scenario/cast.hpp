#pragma once

#include <cstdint>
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
};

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
