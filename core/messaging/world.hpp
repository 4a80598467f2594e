#pragma once

#include "core/messaging/events.hpp"
#include "core/messaging/script/script_log.hpp"
#include "core/messaging/topology.hpp"
#include "core/sim/simulation.hpp"
#include "core/store/backend.hpp"

namespace acklab::messaging {

using sim::Cargo;
using sim::Duration;
using sim::Few;
using sim::Fifo;
using sim::Instant;
using sim::Link;
using sim::Node;
using sim::Port;
using sim::Site;
using sim::Timer;

// What every part of a run is built from. Nothing that a node learns while running is kept here.
struct World {
  const scenario::Scenario& scenario;
  Topology& topology;
  sim::Simulation& simulation;
  store::Backend backend{};
  std::uint32_t unique_numbers = 0;
  ScriptLog script_log;  // only written to

  const scenario::Messages& messages() const { return topology.messages; }
  const scenario::ConsumerSettings& settings_of(GroupId group) const {
    return scenario.consumers[group.value];
  }
  std::vector<GroupId> groups_reading(const std::string& source) const;
  // Every topic, exchange or queue name that is written to, once each.
  std::vector<std::string> sources() const;

  // Stands in for a UUID.
  std::uint32_t unique_number() { return unique_numbers++; }
  CopyId new_copy() { return {unique_number()}; }

  // A broker or the gateway has taken a message for good. If a consumer sent it, that is its
  // effect.
  void note_accepted(Node& server, NodeId sender, MessageId message) const;
};

// Records a problem, with the mishap that most likely lies behind it.
void note_problem(Node& node, Problem problem, MessageId message = {}, NodeId peer = {});

}  // namespace acklab::messaging
