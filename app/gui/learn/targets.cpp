#include "app/gui/learn/targets.hpp"

#include <algorithm>
#include <string>

#include "core/analysis/words.hpp"
#include "core/batch/events.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using course::TargetKind;
using scenario::Role;

// The names of anchors, the most exact first.
using Anchors = std::vector<std::string>;

std::string lake_box(const std::string& name) {
  return "box." + text::say("lake.stage." + name);
}

Anchors node_anchors(const messaging::Topology& topology, sim::NodeId node) {
  const std::string own = "node." + analysis::node_name(topology, node);
  const Role role = topology.cast.part_of(node).role;
  if (role == Role::broker || role == Role::controller) return {own, "broker"};
  if (role == Role::log) return {lake_box("log")};
  if (role == Role::reader) return {lake_box("readers")};
  return {own};
}

// Nodes that share a box share its wires, which go by the first of them.
Anchors packet_anchors(const messaging::Topology& topology, const course::Target& target) {
  const sim::Roster& roster = topology.cast.roster;
  const auto names_of = [&](sim::NodeId node) {
    return Anchors{analysis::node_name(topology, node),
                   analysis::node_name(topology, roster.nodes_of(roster[node].actor).front())};
  };
  Anchors anchors;
  for (const std::string& from : names_of(target.node)) {
    for (const std::string& to : names_of(target.peer)) {
      anchors.emplace_back("wire.").append(from).append(".").append(to);
    }
  }
  std::ranges::copy(node_anchors(topology, target.node), std::back_inserter(anchors));
  return anchors;
}

Anchors table_anchors(const LaneRun& lane, sim::PlaceId id) {
  using messaging::PlaceKind;
  if (lane.lab() == scenario::Lab::batch) return {"box." + std::string(batch::result_table)};
  if (lane.lab() == scenario::Lab::lake) return {lake_box("folder")};
  const messaging::Place& place = lane.run.topology[id];
  if (place.kind == PlaceKind::outbox) return {"outbox"};
  if (place.kind != PlaceKind::table && place.kind != PlaceKind::dedup_table) return {"broker"};
  return {"table." + std::to_string(place.groups.front().value)};
}

// The learner may have edited the scenario since the lesson gave these ids.
bool is_in(const messaging::Topology& topology, const course::Target& target) {
  const auto has = [&](sim::NodeId node) {
    return !node || node.value < topology.cast.roster.nodes.size();
  };
  return has(target.node) && has(target.peer) &&
         (!target.place || target.place.value < topology.places.size());
}

Anchors anchors_of(const course::Target& target, const LaneRun& lane) {
  const messaging::Topology& topology = lane.run.topology;
  if (!is_in(topology, target)) return {};
  switch (target.kind) {
    case TargetKind::stage:
      return {"stage"};
    case TargetKind::node:
      return node_anchors(topology, target.node);
    case TargetKind::packet:
      return packet_anchors(topology, target);
    case TargetKind::table:
      return table_anchors(lane, target.place);
    case TargetKind::balance:
      return {"money"};
    case TargetKind::why:
      return {"why", "rail.why", "counts"};
    case TargetKind::settings:
      return {"settings", "rail.settings"};
    case TargetKind::faults:
      return {"plan", "faults", "by_hand"};
    case TargetKind::play:
      return {"play"};
    case TargetKind::timeline:
      return {"scrubber"};
    case TargetKind::tab:
      return {"tab." + std::string(name_of(target.tab))};
    case TargetKind::lane:
      return {"lane." + std::to_string(target.lane.position.value_or(0))};
  }
  return {};
}

std::vector<Rect> boxes_named(const Transcript& drawn, const std::string& name) {
  std::vector<Rect> boxes;
  for (auto [entry, end] = drawn.anchors.equal_range(name); entry != end; ++entry) {
    boxes.push_back(entry->second);
  }
  return boxes;
}

// Each lane's counters stand beside its money.
void take_in_counts(std::vector<Rect>& boxes, const Transcript& drawn) {
  const std::vector<Rect> counts = boxes_named(drawn, "counts");
  if (counts.size() != boxes.size()) return;
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    const Rect& more = counts[index];
    Rect& box = boxes[index];
    box = {std::min(box.left, more.left), std::min(box.top, more.top),
           std::max(box.right, more.right), std::max(box.bottom, more.bottom)};
  }
}

}  // namespace

std::vector<Rect> find_on_screen(const course::Target& target, const LaneRun& lane,
                                 const Transcript& drawn) {
  for (const std::string& name : anchors_of(target, lane)) {
    std::vector<Rect> boxes = boxes_named(drawn, name);
    if (target.kind == TargetKind::balance) take_in_counts(boxes, drawn);
    if (!boxes.empty()) return boxes;
  }
  return {};
}

}  // namespace acklab::gui
