#include "core/analysis/timeline/offers.hpp"

#include <ranges>
#include <set>
#include <utility>

#include "core/analysis/record_kinds.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/fault_text.hpp"

namespace acklab::analysis {
namespace {

using scenario::ActionVerb;
using scenario::PlannedAction;
using scenario::Role;
using sim::EngineEvent;
using sim::Fault;
using sim::Instant;
using sim::ReachedPoint;
using sim::SiteKind;
using sim::Verb;

constexpr sim::Duration grain = sim::milliseconds(1);
// A node's next steps are looked for among this many points.
constexpr std::size_t furthest_point = 20'000;

// The whole millisecond just passed, if nothing has happened since.
Instant tidy(const Timeline& timeline, Instant now) {
  return std::max(sim::last_tick({}, grain, now), timeline[timeline.cursor_at(now)].time);
}

// Would a fault that names nobody be ambiguous there, or strike somebody else too?
bool needs_a_name(const Run& run, const sim::FaultPoint& point) {
  const auto count = [&](Role role) {
    return std::ranges::count(run.topology.cast.parts, role, &scenario::Part::role);
  };
  return count(Role::producer) > 1 || count(Role::writer) + count(Role::compactor) > 1 ||
         count(Role::consumer) > 1 || run.topology.cast.roster[point.actor].struck_only_by_name ||
         std::ranges::any_of(run.points, [&](const ReachedPoint& other) {
           return other.point.site == point.site && other.point.actor != point.actor;
         });
}

std::string target_of(const Run& run, const ReachedPoint& reached) {
  const sim::FaultPoint& point = reached.point;
  const SiteKind kind = sim::info_of(point.site).kind;
  // Steps strike a node, and these packets are counted for each node.
  // A run's tries may be on any worker, and count their attempts together.
  if (run.topology.cast.part_of(reached.node).role == Role::job)
    return kind == SiteKind::step ? std::string(name_of(Role::job)) : "";
  if (kind == SiteKind::step || kind == SiteKind::bare_packet ||
      point.site == sim::Site::replicate) {
    return node_name(run.topology, reached.node);
  }
  return needs_a_name(run, point) ? run.topology.cast.roster[point.actor].name : std::string();
}

void add_offer(std::vector<Offer>& offers, Verb verb, const sim::FaultPoint& point,
               const std::string& target, sim::Duration length) {
  const std::string_view key = scenario::info_of(verb).duration_key;
  if (!scenario::can_strike(verb, point.site) || (key == "by" && length == sim::forever)) return;
  offers.push_back({Fault{.verb = verb,
                          .site = point.site,
                          .target = target,
                          .subject = point.subject,
                          .attempts = {point.attempt},
                          .duration = key.empty() ? sim::Duration{} : length}});
}

// A packet's point is noted just before its records are written.
const ReachedPoint* point_of(const Run& run, sim::RecordId departure) {
  const sim::Record& sent = run.trace[departure.value];
  const auto end = std::ranges::upper_bound(run.points, departure, {}, &ReachedPoint::next_record);
  for (const ReachedPoint& reached :
       std::ranges::subrange(run.points.begin(), end) | std::views::reverse) {
    if (reached.time != sent.time) break;
    if (sent.detail == reached.point.site && reached.point.subject == sent.subject &&
        std::cmp_equal(reached.point.attempt, sent.value) &&
        (reached.node == sent.node || reached.node == sent.peer)) {
      return &reached;
    }
  }
  return nullptr;
}

void add_next_steps(std::vector<Offer>& offers, const Run& run, sim::NodeId node, Instant now,
                    sim::Duration length) {
  const auto next = std::ranges::upper_bound(run.points, now, {}, &ReachedPoint::time);
  std::set<sim::Site> offered;
  for (const ReachedPoint& reached :
       std::ranges::subrange(next, run.points.end()) | std::views::take(furthest_point)) {
    const SiteKind kind = sim::info_of(reached.point.site).kind;
    if (reached.node != node || (kind != SiteKind::step && kind != SiteKind::operation) ||
        !offered.insert(reached.point.site).second) {
      continue;
    }
    add_offer(offers, kind == SiteKind::step ? Verb::crash : Verb::fail, reached.point,
              target_of(run, reached), length);
  }
}

void add_send(std::vector<Offer>& offers, const Run& run, sim::ActorId producer, Instant now) {
  const scenario::Cast& cast = run.topology.cast;
  const std::string& name = cast.roster[producer].name;
  const bool is_only = std::ranges::count(cast.parts, Role::producer, &scenario::Part::role) == 1;
  // A message falls due among its instant's ordinary events, so it takes an instant of its own.
  const Instant due = sim::last_tick({}, grain, now) + grain;
  offers.push_back({PlannedAction{ActionVerb::send, due, is_only ? "" : name}});
}

void add_redrives(std::vector<Offer>& offers, const Run& run, const Timeline& timeline,
                  Instant now) {
  for (std::size_t index = 0; index < run.topology.places.size(); ++index) {
    const messaging::Place& place = run.topology.places[index];
    const std::size_t held = timeline.places[index].copies.alive_at(timeline.cursor_at(now));
    if (place.kind != messaging::PlaceKind::dead_letters || held == 0) continue;
    const std::string whose =
        run.topology.groups.size() == 1 ? "" : run.report.groups[place.groups.front().value].name;
    offers.push_back({PlannedAction{ActionVerb::redrive, tidy(timeline, now), whose}});
  }
}

}  // namespace

std::string Offer::words() const {
  return std::visit([](const auto& what) { return scenario::describe(what); }, deed);
}

std::string Offer::table() const {
  return std::visit([](const auto& what) { return scenario::to_toml(what); }, deed);
}

sim::RecordId departure_of(const Run& run, sim::RecordId record) {
  const sim::Record& known = run.trace[record.value];
  if (!is_packet(known)) return {};
  for (; record.value > 0; --record.value) {
    const sim::Record& earlier = run.trace[record.value];
    if (earlier.kind == EngineEvent::packet_sent && earlier.item == known.item &&
        earlier.subject == known.subject) {
      return record;
    }
  }
  return {};
}

std::vector<Offer> offers_for_packet(const Run& run, sim::RecordId departure,
                                     sim::Duration length) {
  const ReachedPoint* reached = point_of(run, departure);
  if (reached == nullptr) return {};
  std::vector<Offer> offers;
  const std::string target = target_of(run, *reached);
  for (const Verb verb : {Verb::drop, Verb::delay, Verb::duplicate, Verb::fail}) {
    add_offer(offers, verb, reached->point, target, length);
  }
  const sim::Record& sent = run.trace[departure.value];
  offers.push_back({Fault{.verb = Verb::cut,
                          .target = node_name(run.topology, sent.node),
                          .other_end = node_name(run.topology, sent.peer),
                          .at = sent.time,
                          .duration = length}});
  return offers;
}

std::vector<Offer> offers_for_node(const Run& run, const Timeline& timeline, sim::NodeId node,
                                   Instant now, sim::Duration length) {
  const Role role = run.topology.cast.part_of(node).role;
  const std::string name = node_name(run.topology, node);
  const Life life = timeline[node].life.at(timeline.cursor_at(now));
  const Instant at = tidy(timeline, now);
  std::vector<Offer> offers;
  if (can_fail(role) && (life == Life::up || life == Life::paused)) {
    for (const Verb verb : {Verb::crash, Verb::pause}) {
      offers.push_back({Fault{.verb = verb, .target = name, .at = at, .duration = length}});
    }
  }
  add_next_steps(offers, run, node, now, length);

  if (role == Role::producer) add_send(offers, run, run.topology.cast.roster[node].actor, now);
  if (role == Role::broker) add_redrives(offers, run, timeline, now);
  if (role == Role::consumer && (life == Life::up || life == Life::stopped)) {
    offers.push_back(
        {PlannedAction{life == Life::up ? ActionVerb::stop : ActionVerb::start, at, name}});
  }
  return offers;
}

std::vector<Offer> offers_for_operator(const Run& run, const Timeline& timeline, Instant now) {
  std::vector<Offer> offers;
  const std::vector<scenario::Part>& parts = run.topology.cast.parts;
  for (std::size_t actor = 0; actor < parts.size(); ++actor) {
    if (parts[actor].role == Role::producer) add_send(offers, run, sim::ActorId::at(actor), now);
  }
  add_redrives(offers, run, timeline, now);
  return offers;
}

}  // namespace acklab::analysis
