#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/sim/node.hpp"

namespace acklab::sim {

// One event can send a whole log again, so a count of events alone would not bound the memory.
inline constexpr std::uint64_t records_per_event = 20;

struct Conditions {
  std::uint64_t seed = 1;
  DurationRange latency;
  std::vector<Fault> faults;
  std::optional<Instant> until;
  std::uint64_t event_budget = 0;
};

// The clock, and the life and death of nodes. It must outlive the processes that it hosts.
class Simulation {
 public:
  Simulation(const Roster& roster, Conditions conditions);

  Node& node(NodeId id) { return *nodes_[id.value]; }
  Instant now() const { return journal_.now(); }

  // Processes boot in the order that they are hosted. One that starts later is down until then.
  void host(NodeId id, Process& process, Instant start = {});

  // Something done from outside, after all ordinary events of its instant and in call order.
  template <typename Function>
  void plan(Instant when, Function&& function) {
    schedule(when, Turn::planned, std::forward<Function>(function));
  }
  template <typename Function>
  Timer timer(Instant when, Function&& function, EventKind kind = EventKind::timer) {
    return {queue_, schedule(when, Turn::ordinary, std::forward<Function>(function), kind)};
  }
  // Plans the fault at this position, if it is one that strikes nodes or a link by the clock.
  void plan_fault(std::size_t position);

  void start(NodeId id);
  void stop(NodeId id);
  void crash(NodeId id, Duration down);
  void pause(NodeId id, Duration length);

  RunResult run(Observer& observer, Keep keep);

 private:
  friend class Node;

  template <typename Function>
  EventHandle schedule(Instant when, Turn turn, Function&& function,
                       EventKind kind = EventKind::timer) {
    const RecordId cause = journal_.cause() ? journal_.cause() : RecordId{0};
    const EventHandle event = queue_.make({}, kind, cause, std::forward<Function>(function));
    queue_.queue(event, when, turn);
    return event;
  }

  void boot_hosted();
  Ending play();
  void dispatch(EventHandle handle);
  void take_down(Node& victim, const Record& record);
  void resume(Node& frozen);
  void release_held(Node& owner);
  void strike_nodes(std::size_t position);
  void strike_links(std::size_t position);
  std::vector<NodeId> ends_named(const std::string& name) const;
  void heal(NodeId a, NodeId b);
  void tell(NodeId about, NodeId listener, Link state);
  void tell_everyone(NodeId about, Link state);
  Link state_of(NodeId id);

  const Roster& roster_;
  std::optional<Instant> until_;
  std::uint64_t event_budget_;
  std::uint64_t events_ = 0;
  EventQueue queue_;
  Journal journal_;
  Injector injector_;
  Network network_;
  std::vector<std::unique_ptr<Node>> nodes_;
  std::vector<std::pair<NodeId, Instant>> hosted_;
};

}  // namespace acklab::sim
