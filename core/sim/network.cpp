#include "core/sim/network.hpp"

namespace acklab::sim {
namespace {

bool belongs_to_receiver(Site site) {
  return site == Site::publish_ack || site == Site::deliver || site == Site::ack_reply ||
         site == Site::call_reply || site == Site::replicate || site == Site::start ||
         site == Site::commit_reply;
}

}  // namespace

Network::Network(std::size_t nodes, DurationRange latency, EventQueue& queue, Journal& journal,
                 Injector& injector)
    : nodes_(nodes),
      latency_(latency),
      queue_(queue),
      journal_(journal),
      injector_(injector),
      links_(nodes * nodes) {
  for (std::size_t node = 0; node < nodes && latency.shortest != latency.longest; ++node) {
    latency_luck_.push_back(injector.luck_of(NodeId::at(node)).with(Purpose::latency));
  }
}

Flight Network::launch(Site site, const Cargo& cargo, NodeId from, NodeId to) {
  Flight flight{.site = site, .from = from, .to = to, .cargo = cargo};
  if (setting_up_) return flight;

  const NodeId party = belongs_to_receiver(site) ? to : from;
  flight.number = ++packets_;
  flight.strikes = injector_.meet(site, flight.cargo, party);
  const std::span<const Subject> subjects = flight.cargo.subjects();
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    record(EngineEvent::packet_sent, flight, subjects[index], injector_.attempt(index), {});
  }

  const Duration hop = hop_of(flight, party);
  if (flight.strikes.all().empty() && !is_cut(from, to)) {
    flight.arrival = in_order(from, to, hop);
  } else {
    suffer(flight, hop);
  }
  return flight;
}

[[gnu::noinline]] void Network::suffer(Flight& flight, Duration hop) {
  const bool is_behind_cut = is_cut(flight.from, flight.to);
  const Strike* drop = flight.strikes.find(Verb::drop);
  if (drop != nullptr || (is_behind_cut && info_of(flight.site).kind != SiteKind::control)) {
    flight.arrival = never;
    flight.is_lost = true;
    const RecordId reason =
        drop != nullptr ? flight.strikes.record_of(*drop) : last_cut(flight.from, flight.to);
    queue_.queue(queue_.make({}, EventKind::arrival, journal_.cause(),
                             [this, flight, reason] { record_loss(flight, reason); }),
                 journal_.now() + (hop / 2), Turn::ordinary);
    return;
  }
  flight.arrival = is_behind_cut ? never : in_order(flight.from, flight.to, hop);
  for (const Strike& strike : flight.strikes.all()) {
    if (strike.verb == Verb::delay) flight.arrival = flight.arrival + strike.duration;
  }
}

inline Duration Network::hop_of(const Flight& flight, NodeId party) const {
  if (latency_.shortest == latency_.longest) return latency_.shortest;
  return latency_luck_[party.value]
      .with(flight.cargo.first(), injector_.attempt(0))
      .with(static_cast<std::uint64_t>(flight.site))
      .between(latency_.shortest, latency_.longest);
}

Instant Network::in_order(NodeId from, NodeId to, Duration hop) {
  Instant& last = link(from, to).last_arrival;
  last = std::max(last, journal_.now() + hop);
  return last;
}

Instant Network::news_arrival(NodeId from, NodeId to) {
  return setting_up_ ? Instant{} : in_order(from, to, latency_.shortest);
}

[[gnu::noinline]] void Network::hold(NodeId from, NodeId to, EventHandle event) {
  link(from, to).held.push_back(event);
}

void Network::record_arrival(const Flight& flight) {
  if (flight.number == 0) return;
  for (const Subject subject : flight.cargo.subjects()) {
    record(EngineEvent::packet_arrived, flight, subject, 0, {});
  }
}

[[gnu::noinline]] void Network::record_loss(const Flight& flight, RecordId reason) {
  if (flight.number == 0) return;
  for (const Subject subject : flight.cargo.subjects()) {
    journal_.note_mishap(subject, record(EngineEvent::packet_lost, flight, subject, 0, reason));
  }
}

RecordId Network::record(EngineEvent kind, const Flight& flight, Subject subject, Attempt attempt,
                         RecordId reason) {
  return journal_.write({.kind = kind,
                         .detail = flight.site,
                         .node = flight.from,
                         .peer = flight.to,
                         .subject = subject,
                         .item = flight.number,
                         .value = attempt,
                         .reason = reason});
}

void Network::cut(NodeId a, NodeId b) {
  const RecordId record = journal_.write({.kind = EngineEvent::link_cut, .node = a, .peer = b});
  for (OneWay* way : {&link(a, b), &link(b, a)}) {
    ++way->cuts;
    way->last_cut = record;
  }
}

void Network::heal(NodeId a, NodeId b) {
  --link(a, b).cuts;
  if (--link(b, a).cuts > 0) return;
  journal_.write({.kind = EngineEvent::link_healed, .node = a, .peer = b});
  release_held(a, b);
  release_held(b, a);
}

void Network::release_held(NodeId from, NodeId to) {
  for (const EventHandle event : std::exchange(link(from, to).held, {})) {
    queue_.queue(event, news_arrival(from, to), Turn::ordinary);
  }
}

}  // namespace acklab::sim
