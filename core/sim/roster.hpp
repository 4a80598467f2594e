#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/sim/ids.hpp"

namespace acklab::sim {

struct ActorSpec {
  std::string name;       // "billing"
  std::string role_name;  // "consumer"
  // Faults that name no target pass this actor by: its traffic is housekeeping.
  bool struck_only_by_name = false;
  // A role whose links this actor shares, so that a cut from that role cuts this actor off too.
  std::string shares_links_with;
};

struct NodeSpec {
  std::string name;  // "billing-2"
  ActorId actor;
  NodeId publishes_for;  // a relay's producer
};

// Who takes part in a run, and the names that faults may call them by.
struct Roster {
  std::vector<ActorSpec> actors;
  std::vector<NodeSpec> nodes;

  const ActorSpec& operator[](ActorId id) const { return actors[id.value]; }
  const NodeSpec& operator[](NodeId id) const { return nodes[id.value]; }

  // The nodes that answer to a node's name, else to an actor's, else to a role's.
  std::vector<NodeId> named(std::string_view name) const;
  std::vector<NodeId> nodes_of(ActorId actor) const;
};

}  // namespace acklab::sim
