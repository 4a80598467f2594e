#include "app/gui/words/node_words.hpp"

#include "app/gui/words/event_words.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/analysis/timeline/sentence.hpp"
#include "core/scenario/durations.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using analysis::Cursor;
using analysis::Life;
using scenario::Role;
using text::arg;
using text::say;

constexpr std::size_t most_listed = 8;
constexpr std::size_t most_on_a_wire = 3;

// The oldest few, and how many more there are.
template <typename Item, typename Name>
std::string list_of(const analysis::Population<Item>& items, Cursor cursor, const Name& name_of) {
  std::vector<std::string> names;
  for (const std::size_t index : items.oldest(cursor, most_listed)) {
    names.push_back(name_of(items[index]));
  }
  if (names.empty()) return say("explore.fact.nothing");
  const std::size_t more = items.alive_at(cursor) - names.size();
  if (more == 0) return scenario::join(names);
  return say("explore.fact.and_more", arg("list", scenario::join(names)), arg("count", more));
}

std::string list_of(const analysis::Population<scenario::MessageId>& messages, Cursor cursor) {
  return list_of(messages, cursor, [](scenario::MessageId id) { return std::to_string(id.value); });
}

std::string life_words(const analysis::NodeTimeline& node, Cursor cursor, sim::Instant now) {
  const Life life = node.life.at(cursor);
  if (life == Life::up) return say("explore.fact.running");
  std::string words = sign_of(life).words;
  const sim::Instant back = node.back_at.at(cursor);
  if ((life != Life::down && life != Life::paused) || back == sim::never) return words;
  return say("explore.fact.back_in", arg("life", words),
             arg("left", scenario::format_duration(back - now)));
}

std::string holding_words(const LaneRun& lane, sim::PlaceId id, Cursor cursor) {
  const analysis::PlaceTimeline& place = lane.timeline[id];
  std::vector<std::string> parts{
      say("explore.fact.holds", arg("count", count_words(place.copies.alive_at(cursor))))};
  const sim::PlaceId first = lane.run.topology[id].first_replica;
  if (!first) return parts.front();
  const bool leads = lane.timeline[first].leader.at(cursor) == id;
  const bool follows = is_in_sync(lane, id, cursor);
  const char* role = follows ? "explore.fact.follower" : "window.broker.out_of_sync";
  parts.push_back(say(leads ? "window.broker.leader" : role));
  if (const auto watermark = place.high_watermark.at(cursor); leads && watermark) {
    parts.push_back(say("explore.stage.watermark_at", arg("offset", *watermark)));
  }
  return scenario::join(parts);
}

void add_holdings(std::vector<Fact>& facts, const LaneRun& lane, sim::NodeId node, Cursor cursor) {
  const messaging::Topology& topology = lane.run.topology;
  for (std::size_t index = 0; index < topology.places.size(); ++index) {
    const auto id = sim::PlaceId::at(index);
    if (topology[id].host != node || !lane.timeline[id].exists.at(cursor)) continue;
    if (facts.size() > most_listed) return;
    facts.push_back({analysis::place_words(topology, id), holding_words(lane, id, cursor)});
  }
}

}  // namespace

std::vector<Fact> facts_about(const LaneRun& lane, sim::NodeId node, sim::Instant now) {
  const messaging::Topology& topology = lane.run.topology;
  const analysis::NodeTimeline& state = lane.timeline[node];
  const Cursor cursor = lane.timeline.cursor_at(now);
  std::vector<Fact> facts{{say("explore.fact.state"), life_words(state, cursor, now)}};
  if (state.unsettled.size() > 0) {
    facts.push_back({say("explore.fact.unsettled"), list_of(state.unsettled, cursor)});
  }
  if (topology.cast.part_of(node).role == Role::consumer) {
    facts.push_back({say("explore.fact.handling"), list_of(state.handling, cursor)});
    facts.push_back({say("explore.fact.buffered"), list_of(state.buffered, cursor)});
    if (lane.lane.scenario.broker == scenario::BrokerKind::kafka) {
      const auto name_of = [&](sim::PlaceId id) { return analysis::place_words(topology, id); };
      facts.push_back({say("explore.fact.assigned"), list_of(state.assigned, cursor, name_of)});
    }
  }
  add_holdings(facts, lane, node, cursor);
  const auto remarks = lane.timeline.remarks_by(topology.cast.roster[node].actor, cursor);
  if (!remarks.empty() && lane.timeline[remarks.back()].node == node) {
    facts.push_back({say("explore.fact.latest"),
                     say("window.marker.hint", arg("what", remark_on(lane, remarks.back()).words),
                         arg("time", clock_words(lane.timeline[remarks.back()].time)))});
  }
  return facts;
}

bool is_in_sync(const LaneRun& lane, sim::PlaceId replica, Cursor cursor) {
  const messaging::Place& place = lane.run.topology[replica];
  if (!place.first_replica) return true;
  const auto broker = static_cast<unsigned>(
      place.host.value - lane.run.topology.cast.nodes_of(Role::broker).front().value);
  return (lane.timeline[place.first_replica].in_sync.at(cursor) >> broker) % 2 != 0;
}

std::string assignment_of(const LaneRun& lane, sim::NodeId node, Cursor cursor) {
  const messaging::Topology& topology = lane.run.topology;
  const auto has_later_partition = [](const messaging::Place& place) {
    return place.partition > 0;
  };
  if (lane.lane.scenario.broker != scenario::BrokerKind::kafka || !topology.group_of(node) ||
      (topology.cast.roster.nodes_of(topology.cast.roster[node].actor).size() == 1 &&
       std::ranges::none_of(topology.places, has_later_partition))) {
    return {};
  }
  const auto& assigned = lane.timeline[node].assigned;
  const std::size_t count = assigned.alive_at(cursor);
  if (count == 0) return say("explore.stage.no_partition");
  if (count > most_on_a_wire) return say("explore.stage.partitions", arg("count", count));
  std::vector<std::string> names;
  for (const std::size_t index : assigned.oldest(cursor, count)) {
    names.push_back(
        say("window.broker.partition_short", arg("number", topology[assigned[index]].partition)));
  }
  std::ranges::sort(names);
  return scenario::join(names, " ");
}

}  // namespace acklab::gui
