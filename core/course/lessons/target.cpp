#include "core/course/lessons/target.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "core/scenario/dates.hpp"
#include "core/scenario/settings/value_type.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::course {
namespace {

using scenario::Location;
using scenario::refuse;
using text::arg;

// The first word, and what follows it.
std::pair<std::string_view, std::string_view> split_first_word(std::string_view words) {
  words = scenario::trim(words);
  const std::size_t end = std::min(words.find(' '), words.size());
  return {words.substr(0, end), scenario::trim(words.substr(end))};
}

[[noreturn]] void refuse_target(std::string_view kind, std::string_view name,
                                std::vector<std::string> names, const Location& where) {
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  refuse(where, "lessons.error.no_such_target", arg("kind", kind), arg("name", name),
         arg("names", scenario::join(names)));
}

sim::NodeId node_named(std::string_view name, const analysis::Run& run, const Location& where) {
  const sim::Roster& roster = run.topology.cast.roster;
  const std::vector<sim::NodeId> nodes = roster.named(scenario::lower_case(name));
  if (!nodes.empty()) return nodes.front();
  std::vector<std::string> names;
  for (const sim::NodeSpec& node : roster.nodes) {
    if (scenario::same_name(node.name, name)) return sim::NodeId::at(names.size());
    names.push_back(node.name);
  }
  refuse_target("node", name, names, where);
}

sim::PlaceId place_named(std::string_view name, const analysis::Run& run, const Location& where) {
  const messaging::Topology& topology = run.topology;
  if (name.empty()) return topology.groups.empty() ? sim::PlaceId{} : topology.groups.back().table;
  std::vector<std::string> names;
  for (const messaging::Place& place : topology.places) {
    if (scenario::same_name(place.name, name)) return sim::PlaceId::at(names.size());
    names.push_back(place.name);
  }
  refuse_target("table", name, names, where);
}

void find_packet(std::string_view written, const analysis::Run& run, const Location& where,
                 Target& target) {
  const auto [site, number] = split_first_word(written);
  std::vector<std::string> sites;
  for (std::size_t index = 0; index < run.trace.size(); ++index) {
    const sim::Record& record = run.trace[index];
    if (record.kind != sim::EngineEvent::packet_sent) continue;
    const sim::SiteInfo& info = info_of(record.detail.as<sim::Site>());
    sites.emplace_back(info.name);
    if (!scenario::same_name(info.name, site)) continue;
    if (!number.empty() && scenario::parse_integer(number) != record.subject.value) continue;
    target.node = record.node;
    target.peer = record.peer;
    target.packet = sim::RecordId::at(index);
    return;
  }
  refuse_target("packet", written, sites, where);
}

}  // namespace

StageTab tab_named(std::string_view name, scenario::Lab lab, const Location& where) {
  std::vector<std::string> names;
  for (const StageTab tab : tabs_of(lab)) {
    names.emplace_back(name_of(tab));
    if (scenario::same_name(names.back(), scenario::trim(name))) return tab;
  }
  refuse_target("tab", name, names, where);
}

Target find_target(std::string_view written, const Outcomes& outcomes, LaneRef lane,
                   const Location& where) {
  const auto [kind, name] = split_first_word(written);
  const auto* const known = std::ranges::find(target_names, scenario::lower_case(kind));
  const std::vector<std::string> kinds(target_names.begin(), target_names.end());
  if (known == target_names.end()) refuse_target("target", written, kinds, where);

  Target target{.kind = static_cast<TargetKind>(known - target_names.begin()), .lane = lane};
  if (target.kind == TargetKind::node) {
    target.node = node_named(name, outcomes.run(lane), where);
  } else if (target.kind == TargetKind::packet) {
    find_packet(name, outcomes.run(lane), where, target);
  } else if (target.kind == TargetKind::table) {
    target.place = place_named(name, outcomes.run(lane), where);
  } else if (target.kind == TargetKind::tab) {
    target.tab = tab_named(name, outcomes.settings(lane).scenario.lab, where);
  } else if (target.kind == TargetKind::lane) {
    target.lane = outcomes.lane_named(name, where);
  } else if (!name.empty()) {
    refuse_target("target", written, kinds, where);
  }
  return target;
}

}  // namespace acklab::course
