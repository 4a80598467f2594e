#include "core/sim/injector.hpp"

#include <algorithm>

namespace acklab::sim {
namespace {

std::size_t index_of(Site site) {
  return static_cast<std::size_t>(site);
}

// Every follower is sent the same record, so the second of them must not be a second attempt.
bool is_counted_by_node(Site site) {
  return site == Site::replicate || info_of(site).kind == SiteKind::bare_packet;
}

std::vector<bool> targets_of(const Fault& fault, const Roster& roster) {
  std::vector<bool> targets(roster.nodes.size());
  if (fault.target.empty()) {
    for (std::size_t node = 0; node < targets.size(); ++node) {
      targets[node] = !roster[roster.nodes[node].actor].struck_only_by_name;
    }
  }
  for (const NodeId node : roster.named(fault.target)) targets[node.value] = true;
  // "The producer's publish" is its relay's, where it has one: a plan means the same in all lanes.
  if (fault.site == Site::publish || fault.site == Site::publish_ack) {
    for (std::size_t node = 0; node < targets.size(); ++node) {
      const NodeId principal = roster.nodes[node].publishes_for;
      if (principal && targets[principal.value]) targets[node] = true;
    }
  }
  return targets;
}

}  // namespace

const Strike* Strikes::find(Verb verb) const {
  const auto found = std::ranges::find(all, verb, &Strike::verb);
  return found == all.end() ? nullptr : &*found;
}

bool Strikes::has(Verb verb, Subject subject) const {
  return std::ranges::any_of(
      all, [&](const Strike& strike) { return strike.verb == verb && strike.subject == subject; });
}

Injector::Injector(const Roster& roster, std::vector<Fault> plan, std::uint64_t seed,
                   Journal& journal)
    : roster_(roster),
      plan_(std::move(plan)),
      journal_(journal),
      struck_(plan_.size()),
      by_actor_(roster.actors.size()),
      by_node_(roster.nodes.size()) {
  for (const ActorSpec& actor : roster.actors) luck_.push_back(Luck(seed).with(actor.name));
  for (std::size_t position = 0; position < plan_.size(); ++position) {
    const Fault& fault = plan_[position];
    targets_.push_back(targets_of(fault, roster));
    if (fault.site) faults_at_[index_of(*fault.site)].push_back(position);
  }
}

Attempt Injector::count(Site site, Subject subject, NodeId party) {
  Counters& counters =
      is_counted_by_node(site) ? by_node_[party.value] : by_actor_[roster_[party].actor.value];
  std::vector<Attempt>& attempts = counters[index_of(site)];
  const std::size_t slot = subject ? subject.value : 0;
  if (slot >= attempts.size()) attempts.resize(slot + 1 + (slot / 4));
  return ++attempts[slot];
}

Strikes Injector::meet(Site site, const Cargo& cargo, NodeId party) {
  const SiteKind kind = info_of(site).kind;
  const bool can_be_named =
      kind == SiteKind::bare_packet || (kind != SiteKind::control && !cargo.is_empty());
  attempts_.clear();
  for (const Subject subject : cargo.subjects()) {
    attempts_.push_back(count(site, subject, party));
    if (can_be_named) {
      journal_.note_point({roster_[party].actor, site, subject, attempts_.back()}, party,
                          attempts_.size() > 1);
    }
  }
  Strikes strikes;
  if (!can_be_named) return strikes;
  for (const std::size_t position : faults_at_[index_of(site)]) {
    if (const Subject* subject = victim(position, site, cargo, party)) {
      const Fault& fault = plan_[position];
      strikes.all.push_back(
          {fault.verb, *subject, fault.duration, note_strike(position, party, *subject)});
    }
  }
  return strikes;
}

const Subject* Injector::victim(std::size_t position, Site site, const Cargo& cargo,
                                NodeId party) const {
  const Fault& fault = plan_[position];
  const Instant now = journal_.now();
  if (!targets_[position][party.value] || now < fault.from || now >= fault.until) return nullptr;
  if (fault.at && (now < *fault.at || struck_[position])) return nullptr;

  const std::span<const Subject> subjects = cargo.subjects();
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    if (fault.subject && fault.subject != subjects[index]) continue;
    if (!fault.attempts.empty() && std::ranges::count(fault.attempts, attempts_[index]) == 0) {
      continue;
    }
    if (!fault.chance) return &subjects[index];
    // One draw for the whole packet.
    Luck luck = luck_of(party)
                    .with(Purpose::chance, subjects[index], attempts_[index])
                    .with((index_of(site) << 8U) | static_cast<std::size_t>(fault.verb));
    if (is_counted_by_node(site)) luck = luck.with(roster_[party].name);
    return luck.hits(*fault.chance) ? &subjects[index] : nullptr;
  }
  return nullptr;
}

RecordId Injector::note_strike(std::size_t position, NodeId node, Subject subject) {
  const Fault& fault = plan_[position];
  struck_[position] = true;
  const RecordId record =
      journal_.write({.kind = EngineEvent::fault_struck,
                      .detail = fault.verb,
                      .node = node,
                      .subject = subject,
                      .item = static_cast<std::uint32_t>(position),
                      .value = fault.site ? static_cast<std::int64_t>(*fault.site) : -1});
  journal_.note_mishap(subject, record);
  return record;
}

}  // namespace acklab::sim
