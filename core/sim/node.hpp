#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/sim/network.hpp"

namespace acklab::sim {

class Simulation;

using Incarnation = Id<struct IncarnationTag, std::uint32_t>;

// What a node can tell about a peer. This stands in for heartbeats and reconnection attempts.
enum class Link : std::uint8_t {
  open,
  silent,  // paused, or behind a cut
  closed,  // its process is gone, and so is every connection to it
};

// The code that a node runs. It keeps what must not survive a crash in one object, which `boot`
// makes and `lose_memory` destroys.
class Process {
 public:
  Process() = default;
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  virtual ~Process() = default;

  virtual void boot() = 0;
  // May record what is lost, but can no longer send.
  virtual void lose_memory() = 0;
};

// The address of an object on some node. Only the arrival of a packet can open it.
template <typename Target>
class Port {
 public:
  Port() = default;
  template <typename Derived>
  Port(const Port<Derived>& other)
      : node_(other.node_), incarnation_(other.incarnation_), target_(other.target_) {}

  NodeId node() const { return node_; }
  friend bool operator==(const Port&, const Port&) = default;

 private:
  friend class Node;
  template <typename>
  friend class Port;

  NodeId node_;
  Incarnation incarnation_;  // none if it outlasts restarts
  Target* target_ = nullptr;
};

struct Sent {
  Instant arrival;  // never if it was lost
  Strikes strikes;
};

// A process's whole view of the world: a clock, timers, the network, fault points and the trace.
class Node {
 public:
  // Unwinds a process that crashes at a step, so that none of its code runs on.
  struct Crash {
    NodeId node;
    Duration down;
  };

  Node(Simulation& simulation, NodeId id);

  NodeId id() const { return id_; }
  Instant now() const { return journal_.now(); }
  bool is_up() const { return up_; }
  bool is_running() const { return up_ && !paused_; }
  bool is_setting_up() const { return network_.is_setting_up(); }
  Luck luck(Purpose purpose, Subject subject, Attempt attempt) const {
    return injector_.luck_of(id_).with(purpose, subject, attempt);
  }

  RecordId record(Record record) {
    record.node = id_;
    return journal_.write(record);
  }
  // The latest thing to have gone wrong with this subject, with the peer, or on the way to it.
  RecordId blame(Subject subject, NodeId peer = {}) const;

  template <typename Function>
  Timer timer(Instant when, Function&& function, EventKind kind = EventKind::timer) {
    return {queue_, schedule(when, Turn::ordinary, kind, std::forward<Function>(function))};
  }
  template <typename Function>
  void after(Duration wait, Function&& function) {
    schedule(now() + wait, Turn::ordinary, EventKind::timer, std::forward<Function>(function));
  }
  // For what the clock alone brings about: its records follow from the start of the run.
  template <typename Function>
  void afresh_at(Instant when, Function&& function) {
    queue_.queue(queue_.make(id_, EventKind::timer, RecordId{0}, std::forward<Function>(function)),
                 std::max(when, now()), Turn::ordinary);
  }
  // After what is already due at this instant; within the set-up, if that is going on.
  template <typename Function>
  Timer soon(Function&& function) {
    return {queue_, schedule(now(), is_setting_up() ? Turn::set_up : Turn::ordinary,
                             EventKind::timer, std::forward<Function>(function))};
  }

  template <typename Target>
  Port<Target> port(Target& target) const {
    Port<Target> port = lasting_port(target);
    port.incarnation_ = incarnation_;
    return port;
  }
  template <typename Target>
  Port<Target> lasting_port(Target& target) const {
    Port<Target> port;
    port.node_ = id_;
    port.target_ = &target;
    return port;
  }

  // On arrival, `receive` is called with the port's object, and with the Strikes if it takes them.
  template <typename Target, typename Function>
  Sent send(Site site, const Cargo& cargo, Port<Target> to, Function&& receive) {
    Flight flight = network_.launch(site, cargo, id_, to.node_);
    const Sent sent{flight.arrival, flight.strikes};
    if (flight.is_lost) return sent;
    const EventHandle arrival =
        queue_.make_from(to.node_, EventKind::arrival, journal_.cause(), [&] {
          return [&receiver = peer(to.node_), to, flight = std::move(flight),
                  receive = std::forward<Function>(receive)]() mutable {
            if (!receiver.admit(flight, to.incarnation_)) return;
            if constexpr (std::is_invocable_v<Function&, Target&, const Strikes&>) {
              receive(*to.target_, flight.strikes);
            } else {
              receive(*to.target_);
            }
          };
        });
    network_.carry(id_, to.node_, sent.arrival, arrival);
    return sent;
  }

  // Sets off a timer that the port's own node would be keeping if idle polls were played, such as
  // the timeout of a long poll whose answer has just been lost.
  template <typename Target, typename Function>
  void remind(Port<Target> to, Instant when, Function function) {
    Node& owner = peer(to.node_);
    if (!owner.is(to.incarnation_)) return;
    owner.schedule(when, Turn::ordinary, EventKind::timer,
                   [to, function = std::move(function)]() mutable { function(*to.target_); });
  }

  // If not, nothing asks what a step there is about.
  bool is_watched(Site site) const { return injector_.is_watched(site); }
  // A place where the node may crash or freeze. If it freezes this returns false: the caller
  // returns, and `resume` carries on for it after the pause.
  template <typename Function>
  [[nodiscard]] bool passes(Site site, const Cargo& cargo, Function&& resume) {
    if (!is_watched(site) || !freezes(site, cargo)) return true;
    held_.push_front(
        queue_.make(id_, EventKind::timer, journal_.cause(), std::forward<Function>(resume)));
    return false;
  }
  // The same, where `next` is all that remains to do either way.
  template <typename Function>
  void step(Site site, const Cargo& cargo, Function next) {
    if (passes(site, cargo, next)) next();
  }
  bool fails(Site site, Subject subject, NodeId party) {
    return is_watched(site) && injector_.meet(site, subject, party).find(Verb::fail) != nullptr;
  }

  Link link_to(NodeId other) const { return links_[other.value]; }
  // Until this node's next crash. The same state may be told twice.
  void watch_links(std::function<void(NodeId, Link)> watcher) {
    watchers_.push_back(std::move(watcher));
  }

 private:
  friend class Simulation;

  template <typename Function>
  EventHandle schedule(Instant when, Turn turn, EventKind kind, Function&& function) {
    const EventHandle event =
        queue_.make(id_, kind, journal_.cause(), std::forward<Function>(function));
    queue_.queue(event, std::max(when, now()), turn);
    return event;
  }

  Node& peer(NodeId other) const { return *peers_[other.value]; }
  bool is(Incarnation incarnation) const {
    return up_ && (!incarnation || incarnation == incarnation_);
  }
  bool admit(const Flight& flight, Incarnation addressed);
  bool freezes(Site site, const Cargo& cargo);
  void hear(NodeId other, Link state);

  Simulation& simulation_;
  const std::vector<std::unique_ptr<Node>>& peers_;
  EventQueue& queue_;
  Journal& journal_;
  Injector& injector_;
  Network& network_;
  NodeId id_;

  Process* process_ = nullptr;
  Incarnation incarnation_{0};
  bool up_ = false;
  bool paused_ = false;
  Instant outage_end_;
  Timer recovery_;
  RecordId last_outage_;
  std::list<EventHandle> held_;  // by a pause
  std::vector<Link> links_;
  std::vector<std::function<void(NodeId, Link)>> watchers_;
};

}  // namespace acklab::sim
