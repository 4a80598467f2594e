#include "core/sim/simulation.hpp"

namespace acklab::sim {

Simulation::Simulation(const Roster& roster, Conditions conditions)
    : roster_(roster),
      until_(conditions.until),
      event_budget_(conditions.event_budget),
      injector_(roster, std::move(conditions.faults), conditions.seed, journal_),
      network_(roster.nodes.size(), conditions.latency, queue_, journal_, injector_) {
  nodes_.reserve(roster.nodes.size());
  hosted_.reserve(roster.nodes.size());
  for (std::size_t index = 0; index < roster.nodes.size(); ++index) {
    nodes_.push_back(std::make_unique<Node>(*this, NodeId::at(index)));
  }
}

void Simulation::host(NodeId id, Process& process, Instant start) {
  node(id).process_ = &process;
  hosted_.emplace_back(id, start);
}

RunResult Simulation::run(Observer& observer, Keep keep) {
  journal_.open(observer, keep);
  injector_.open();
  journal_.write({.kind = EngineEvent::run_started});
  boot_hosted();
  const Ending ending = play();
  RunResult result = journal_.close();
  result.ending = ending;
  result.events = events_;
  result.fault_struck = injector_.struck();
  return result;
}

void Simulation::boot_hosted() {
  for (const auto& [id, when] : hosted_) {
    node(id).up_ = when == Instant{};
    if (node(id).up_) continue;
    journal_.move_to({}, RecordId{0});
    node(id).record({.kind = EngineEvent::node_stopped});
    node(id).recovery_ = timer(when, [this, id] { start(id); });
    for (const auto& other : nodes_) other->links_[id.value] = Link::closed;
  }
  for (const auto& [id, when] : hosted_) {
    journal_.move_to({}, RecordId{0});
    if (node(id).up_) node(id).process_->boot();
  }
}

Ending Simulation::play() {
  const std::uint64_t most_records =
      std::min<std::uint64_t>(event_budget_ * records_per_event, RecordId::none / 2);
  // With `until`, background timers get their turn too.
  while (until_ ? !queue_.is_empty() : queue_.has_foreground()) {
    if (until_ && queue_.next_time() > *until_) {
      return queue_.has_foreground() ? Ending::time_up : Ending::idle;
    }
    if (journal_.is_halted()) return Ending::halted;
    if (events_++ == event_budget_ || journal_.written() > most_records) {
      return Ending::out_of_events;
    }
    const EventQueue::Due due = queue_.take();
    if (due.turn != Turn::set_up) network_.end_set_up();
    journal_.move_to(due.time, {});
    dispatch(due.handle);
  }
  return Ending::idle;
}

[[gnu::always_inline]] inline void Simulation::dispatch(EventHandle handle) {
  Event& event = *handle.event;
  if (event.node && node(event.node).paused_) [[unlikely]] {
    node(event.node).held_.push_back(handle);
    return;
  }
  journal_.move_to(now(), event.cause);
  EventQueue::begin(event);
  try {
    event.callback();
  } catch (const Node::Crash& struck) {
    crash(struck.node, struck.down);
  }
  queue_.recycle(event);
}

void Simulation::start(NodeId id) {
  Node& starter = node(id);
  if (starter.up_) return;
  starter.up_ = true;
  starter.recovery_.cancel();
  starter.record({.kind = EngineEvent::node_started});
  tell_everyone(id, Link::open);
  starter.process_->boot();
}

void Simulation::stop(NodeId id) {
  node(id).recovery_.cancel();
  if (node(id).up_) take_down(node(id), {.kind = EngineEvent::node_stopped});
}

void Simulation::crash(NodeId id, Duration down) {
  Node& victim = node(id);
  if (!victim.up_) return;
  take_down(victim, {.kind = EngineEvent::node_crashed, .value = down.micros});
  journal_.move_to(now(), victim.last_outage_);
  victim.recovery_ = timer(now() + down, [this, id] { start(id); });
}

void Simulation::take_down(Node& victim, const Record& record) {
  victim.last_outage_ = victim.record(record);
  tell_everyone(victim.id_, Link::closed);
  victim.up_ = false;
  victim.paused_ = false;
  victim.watchers_.clear();
  victim.process_->lose_memory();
  ++victim.incarnation_.value;
  queue_.cancel_timers_of(victim.id_);
  release_held(victim);
}

void Simulation::pause(NodeId id, Duration length) {
  Node& frozen = node(id);
  if (!frozen.up_) return;
  const Instant end = now() + length;
  frozen.outage_end_ = frozen.paused_ ? std::max(frozen.outage_end_, end) : end;
  frozen.last_outage_ = frozen.record(
      {.kind = EngineEvent::node_paused, .value = (frozen.outage_end_ - now()).micros});
  frozen.paused_ = true;
  tell_everyone(id, Link::silent);
  frozen.recovery_ = timer(frozen.outage_end_, [this, &frozen] { resume(frozen); });
}

void Simulation::resume(Node& frozen) {
  frozen.paused_ = false;
  frozen.record({.kind = EngineEvent::node_resumed});
  tell_everyone(frozen.id_, Link::open);
  release_held(frozen);
}

// At once, so that nothing newer at this instant can get ahead of what has been waiting.
void Simulation::release_held(Node& owner) {
  while (!owner.held_.empty() && !owner.paused_) {
    const EventHandle handle = owner.held_.front();
    owner.held_.pop_front();
    if (EventQueue::is_waiting(handle)) dispatch(handle);
  }
}

void Simulation::plan_fault(std::size_t position) {
  const Fault& fault = injector_.fault(position);
  if (fault.site || !fault.at || *fault.at < fault.from || *fault.at >= fault.until) return;
  if (fault.verb == Verb::cut) {
    plan(*fault.at, [this, position] { strike_links(position); });
  } else {
    plan(*fault.at, [this, position] { strike_nodes(position); });
  }
}

void Simulation::strike_nodes(std::size_t position) {
  const Fault& fault = injector_.fault(position);
  for (const NodeId id : roster_.named(fault.target)) {
    if (!node(id).up_) continue;
    journal_.move_to(now(), RecordId{0});
    injector_.note_strike(position, id, {});
    if (fault.verb == Verb::crash) {
      crash(id, fault.duration);
    } else {
      pause(id, fault.duration);
    }
  }
}

std::vector<NodeId> Simulation::ends_named(const std::string& name) const {
  std::vector<NodeId> ends = roster_.named(name);
  for (std::size_t index = 0; index < roster_.nodes.size(); ++index) {
    if (roster_[roster_.nodes[index].actor].shares_links_with == name) {
      ends.push_back(NodeId::at(index));
    }
  }
  return ends;
}

void Simulation::strike_links(std::size_t position) {
  const Fault& fault = injector_.fault(position);
  for (const NodeId a : ends_named(fault.target)) {
    for (const NodeId b : ends_named(fault.other_end)) {
      if (a == b) continue;
      if (!injector_.struck()[position]) injector_.note_strike(position, a, {});
      if (state_of(a) == Link::open) tell(a, b, Link::silent);
      if (state_of(b) == Link::open) tell(b, a, Link::silent);
      network_.cut(a, b);
      schedule(now() + fault.duration, Turn::ordinary, [this, a, b] { heal(a, b); });
    }
  }
}

void Simulation::heal(NodeId a, NodeId b) {
  network_.heal(a, b);
  if (network_.is_cut(a, b)) return;
  tell(a, b, state_of(a));
  tell(b, a, state_of(b));
}

Link Simulation::state_of(NodeId id) {
  if (!node(id).up_) return Link::closed;
  return node(id).paused_ ? Link::silent : Link::open;
}

void Simulation::tell(NodeId about, NodeId listener, Link state) {
  const EventHandle news =
      queue_.make(listener, EventKind::arrival, journal_.cause(),
                  [this, about, listener, state] { node(listener).hear(about, state); });
  network_.carry(about, listener, network_.news_arrival(about, listener), news);
}

void Simulation::tell_everyone(NodeId about, Link state) {
  for (const auto& listener : nodes_) {
    if (listener->id_ != about) tell(about, listener->id_, state);
  }
}

}  // namespace acklab::sim
