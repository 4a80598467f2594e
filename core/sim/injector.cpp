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

Injector::Injector(const Roster& roster, std::vector<Fault> plan, std::uint64_t seed,
                   Journal& journal)
    : roster_(roster),
      plan_(std::move(plan)),
      journal_(journal),
      struck_(plan_.size()),
      counts_by_node_(roster.nodes.size()) {
  luck_.reserve(roster.nodes.size());
  targets_.reserve(plan_.size());
  for (const NodeSpec& node : roster.nodes)
    luck_.push_back(Luck(seed).with(roster[node.actor].name));
  for (std::size_t position = 0; position < plan_.size(); ++position) {
    const Fault& fault = plan_[position];
    targets_.push_back(targets_of(fault, roster));
    if (fault.site) faults_at_[index_of(*fault.site)].push_back(position);
  }
}

void Injector::open() {
  for (std::size_t site = 0; site < all_sites.size(); ++site) {
    is_watched_[site] = all_sites[site].kind != SiteKind::control &&
                        (journal_.keeps_points() || !faults_at_[site].empty());
  }
}

[[gnu::noinline]] AttemptCounts& Injector::find_counts(Site site, NodeId party) {
  for (std::size_t node = 0; node < roster_.nodes.size() && !is_counted_by_node(site); ++node) {
    AttemptCounts* shared = counts_by_node_[node][index_of(site)];
    if (shared != nullptr && roster_.nodes[node].actor == roster_[party].actor) return *shared;
  }
  return counts_.emplace_front();
}

[[gnu::noinline]] void Injector::count_others(AttemptCounts& counts,
                                              std::span<const Subject> subjects) {
  attempts_.resize(subjects.size());
  for (std::size_t index = 1; index < subjects.size(); ++index) {
    attempts_[index] = counts.count(subjects[index]);
  }
}

[[gnu::noinline]] Strikes Injector::consult_plan(Site site, const Cargo& cargo, NodeId party) {
  if (cargo.is_empty() && info_of(site).noun != Noun::none) return {};
  const std::span<const Subject> subjects = cargo.subjects();
  for (std::size_t index = 0; journal_.keeps_points() && index < subjects.size(); ++index) {
    journal_.note_point({roster_[party].actor, site, subjects[index], attempts_[index]}, party,
                        index > 0);
  }
  std::vector<Strike> strikes;
  const RecordId first_record{journal_.written()};
  for (const std::size_t position : faults_at_[index_of(site)]) {
    if (const Subject* subject = victim(position, site, cargo, party)) {
      const Fault& fault = plan_[position];
      note_strike(position, party, *subject);
      strikes.push_back({fault.verb, *subject, fault.duration});
    }
  }
  return strikes.empty() ? Strikes{}
                         : Strikes(*strikes_.insert(std::move(strikes)).first, first_record);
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
