#include "app/gui/session/fault_menu.hpp"

#include <algorithm>
#include <map>

#include "core/scenario/fault_text.hpp"

namespace acklab::gui {
namespace {

using scenario::Role;
using sim::Verb;

bool strikes_a_node(Verb verb) {
  return verb == Verb::crash || verb == Verb::pause;
}

// Only with one producer and one group does a packet's name alone say whose it is.
bool has_rivals(const scenario::Cast& cast) {
  const auto count = [&](Role role) {
    return std::ranges::count(cast.parts, role, &scenario::Part::role);
  };
  return count(Role::producer) + count(Role::relay) > 1 || count(Role::consumer) > 1 ||
         count(Role::writer) + count(Role::compactor) > 1;
}

std::vector<sim::Duration> durations_for(Verb verb) {
  if (scenario::info_of(verb).duration_key.empty()) return {};
  std::vector<sim::Duration> durations{
      sim::milliseconds(50), sim::milliseconds(250), sim::seconds(1), sim::seconds(10),
      sim::seconds(60),      sim::minutes(10),       sim::minutes(60)};
  if (verb == Verb::crash) durations.push_back(sim::forever);
  return durations;
}

sim::Fault fault_of(const FaultChoice& choice, const FaultSpot& spot) {
  sim::Fault fault{.verb = choice.verb, .site = choice.site, .subject = choice.message};
  if (strikes_a_node(choice.verb) || spot.is_ambiguous) fault.target = spot.actor;
  if (choice.percent) {
    fault.subject = {};
    fault.chance = {sim::Chance::certain / 100 * *choice.percent};
  } else if (choice.attempt > 0) {
    fault.attempts = {choice.attempt};
  }
  if (!scenario::info_of(choice.verb).duration_key.empty()) fault.duration = choice.duration;
  return fault;
}

}  // namespace

std::vector<FaultSpot> find_fault_spots(std::span<const analysis::Run* const> lanes) {
  std::map<std::pair<sim::Site, std::string>, std::map<scenario::MessageId, sim::Attempt>> reached;
  bool rivals = false;
  for (const analysis::Run* run : lanes) {
    rivals = rivals || has_rivals(run->topology.cast);
    for (const sim::ReachedPoint& passed : run->points) {
      const sim::FaultPoint& point = passed.point;
      const sim::ActorSpec& actor = run->topology.cast.roster[point.actor];
      if (actor.struck_only_by_name) continue;
      sim::Attempt& most = reached[{point.site, actor.name}][point.subject];
      most = std::max(most, point.attempt);
    }
  }
  std::vector<FaultSpot> spots;
  for (const auto& [where, messages] : reached) {
    const bool is_bare = sim::info_of(where.first).kind == sim::SiteKind::bare_packet;
    FaultSpot& spot = spots.emplace_back(where.first, where.second, rivals || is_bare);
    for (const auto& [message, attempts] : messages) {
      if (message || sim::info_of(where.first).noun == sim::Noun::none)
        spot.arrivals.push_back({message, attempts});
    }
    if (spot.arrivals.empty()) spots.pop_back();
  }
  return spots;
}

FaultMenu fault_menu(std::span<const FaultSpot> spots, const FaultChoice& wanted) {
  FaultMenu menu{.choice = wanted};
  FaultChoice& choice = menu.choice;
  for (const scenario::VerbInfo& info : scenario::all_verbs) {
    const auto takes = [&](const FaultSpot& spot) {
      return scenario::can_strike(info.verb, spot.site);
    };
    if (std::ranges::any_of(spots, takes)) menu.verbs.push_back(info.verb);
  }
  if (menu.verbs.empty()) return menu;
  if (std::ranges::count(menu.verbs, choice.verb) == 0) choice.verb = menu.verbs.front();

  for (const FaultSpot& spot : spots) {
    if (!scenario::can_strike(choice.verb, spot.site)) continue;
    if (spot.site == choice.site && spot.actor == choice.actor) menu.spot = menu.spots.size();
    menu.spots.push_back(&spot);
  }
  const FaultSpot& spot = *menu.spots[menu.spot];
  choice.site = spot.site;
  choice.actor = spot.actor;

  const auto arrival =
      std::ranges::lower_bound(spot.arrivals, choice.message, {}, &FaultSpot::Arrival::message);
  if (arrival != spot.arrivals.end()) {
    menu.arrival = static_cast<std::size_t>(arrival - spot.arrivals.begin());
  }
  choice.message = spot.arrivals[menu.arrival].message;
  choice.attempt = std::min(choice.attempt, spot.arrivals[menu.arrival].attempts);

  menu.durations = durations_for(choice.verb);
  if (std::ranges::count(menu.durations, choice.duration) == 0) choice.duration = sim::seconds(1);
  menu.fault = fault_of(choice, spot);
  return menu;
}

}  // namespace acklab::gui
