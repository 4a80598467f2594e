#pragma once

#include <cstdint>
#include <vector>

#include "core/sim/event_queue.hpp"
#include "core/sim/injector.hpp"

namespace acklab::sim {

// A packet on its way.
struct Flight {
  Site site{};
  NodeId from;
  NodeId to;
  std::uint32_t number = 0;  // 0 during set-up, which leaves no record
  Cargo cargo;
  Strikes strikes;
  Instant arrival;  // never if it is lost, or is waiting out a cut
  bool is_lost = false;
};

// The links between nodes. A link keeps its order, except for a packet that a fault delays.
class Network {
 public:
  Network(std::size_t nodes, DurationRange latency, EventQueue& queue, Journal& journal,
          Injector& injector);

  // While setting up, packets take no time and meet no faults: at time 0 everyone is connected.
  bool is_setting_up() const { return setting_up_; }
  void end_set_up() { setting_up_ = false; }

  // Meets the faults, records the sending, and decides when the packet arrives.
  Flight launch(Site site, const Cargo& cargo, NodeId from, NodeId to);
  // Queues the arrival of something that was not lost. Behind a cut it waits for the healing.
  void carry(NodeId from, NodeId to, Instant arrival, EventHandle event) {
    if (is_cut(from, to)) return hold(from, to, event);
    queue_.queue(event, arrival, setting_up_ ? Turn::set_up : Turn::ordinary);
  }
  // When news that needs no packet of its own, such as a closed socket, reaches the other end.
  Instant news_arrival(NodeId from, NodeId to);
  void record_arrival(const Flight& flight);
  void record_loss(const Flight& flight, RecordId reason);

  bool is_cut(NodeId a, NodeId b) const { return link(a, b).cuts > 0; }
  RecordId last_cut(NodeId a, NodeId b) const { return link(a, b).last_cut; }
  void cut(NodeId a, NodeId b);
  void heal(NodeId a, NodeId b);

 private:
  struct OneWay {
    Instant last_arrival;
    std::uint32_t cuts = 0;
    RecordId last_cut;
    std::vector<EventHandle> held;
  };

  OneWay& link(NodeId from, NodeId to) { return links_[(from.value * nodes_) + to.value]; }
  const OneWay& link(NodeId from, NodeId to) const {
    return links_[(from.value * nodes_) + to.value];
  }
  Instant in_order(NodeId from, NodeId to, Duration hop);
  Duration hop_of(const Flight& flight, NodeId party) const;
  void suffer(Flight& flight, Duration hop);
  void hold(NodeId from, NodeId to, EventHandle event);
  void release_held(NodeId from, NodeId to);
  RecordId record(EngineEvent kind, const Flight& flight, Subject subject, Attempt attempt,
                  RecordId reason);

  std::size_t nodes_;
  DurationRange latency_;
  EventQueue& queue_;
  Journal& journal_;
  Injector& injector_;
  std::vector<OneWay> links_;
  std::vector<Luck> latency_luck_;  // by node
  std::uint32_t packets_ = 0;
  bool setting_up_ = true;
};

}  // namespace acklab::sim
