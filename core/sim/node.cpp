#include "core/sim/node.hpp"

#include "core/sim/simulation.hpp"

namespace acklab::sim {

Node::Node(Simulation& simulation, NodeId id)
    : simulation_(simulation),
      peers_(simulation.nodes_),
      queue_(simulation.queue_),
      journal_(simulation.journal_),
      injector_(simulation.injector_),
      network_(simulation.network_),
      id_(id),
      links_(simulation.roster_.nodes.size(), Link::open) {}

RecordId Node::blame(Subject subject, NodeId peer_id) const {
  RecordId latest = journal_.last_mishap(subject);
  const auto consider = [&](RecordId record) {
    if (record && (!latest || record > latest)) latest = record;
  };
  if (peer_id) {
    consider(peer(peer_id).last_outage_);
    consider(network_.last_cut(id_, peer_id));
  }
  return latest;
}

bool Node::admit(const Flight& flight, Incarnation addressed) {
  if (!is(addressed)) {
    network_.record_loss(flight, last_outage_);
    return false;
  }
  network_.record_arrival(flight);
  return true;
}

bool Node::freezes(Site site, const Cargo& cargo) {
  const Strikes strikes = injector_.meet(site, cargo, id_);
  if (const Strike* crash = strikes.find(Verb::crash)) throw Crash{id_, crash->duration};
  for (const Strike& pause : strikes.all()) simulation_.pause(id_, pause.duration);
  return !strikes.all().empty();
}

void Node::hear(NodeId other, Link state) {
  links_[other.value] = state;
  // A watcher may make a client that adds one, and that one already knows the new state.
  const std::size_t watching = watchers_.size();
  for (std::size_t index = 0; index < watching; ++index) {
    const auto watcher = watchers_[index];
    watcher(other, state);
  }
}

}  // namespace acklab::sim
