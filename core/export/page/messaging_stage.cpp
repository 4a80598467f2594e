#include <ranges>

#include "core/analysis/timeline/sentence.hpp"
#include "core/analysis/words.hpp"
#include "core/export/page/stage.hpp"
#include "core/export/web/paint.hpp"
#include "core/export/words/happenings.hpp"
#include "core/scenario/spelling.hpp"

// Producers, the broker's logs and queues, consumers, and the tables that they write.
namespace acklab::exports {
namespace {

using analysis::Cursor;
using messaging::PlaceKind;
using scenario::Role;
using text::arg;
using text::say;

constexpr std::size_t most_chips = 14;
constexpr std::size_t most_misses = 4;
constexpr std::size_t most_shelves = 12;

Html count_piece(std::string_view key, std::size_t count) {
  return element("span.more", say(key, arg("count", analysis::count_words(count))));
}

Chip copy_chip(const PlayedLane& lane, sim::PlaceId place, std::size_t index, Cursor cursor) {
  const auto& copies = lane.timeline[place].copies;
  const analysis::StoredCopy& copy = copies[index];
  if (!copy.message) {
    const bool committed =
        lane.timeline[copies.began(index)].detail == messaging::TransactionEnd::committed;
    return {symbol(committed ? Mark::absorbed : Mark::dropped), Tone::neutral, Chip::Shape::faint,
            say(committed ? "page.commit_marker" : "page.abort_marker")};
  }
  const Html face = std::to_string(copy.message.value);
  const bool on_sqs = lane.lane.scenario.broker == scenario::BrokerKind::sqs;
  if (!copies.is_alive(index, cursor)) {
    const auto cause = lane.timeline[copies.ended(index)].detail.as<messaging::Cause>();
    if (copy.repeat) return {face, Tone::duplicate, Chip::Shape::faint, say("window.copy.repeat")};
    return {face, Tone::neutral, Chip::Shape::faint,
            on_sqs && cause == messaging::Cause::acked ? say("window.copy.deleted")
                                                       : analysis::cause_words(cause)};
  }
  if (copy.is_aborted(cursor)) {
    return {face, Tone::neutral, Chip::Shape::dashed, say("window.copy.aborted")};
  }
  if (copy.checkout_at(cursor) != nullptr) {
    return {face, copy.repeat ? Tone::duplicate : Tone::accent, Chip::Shape::solid,
            say(on_sqs ? "window.copy.invisible" : "window.copy.unacked")};
  }
  if (copy.repeat) return {face, Tone::duplicate, Chip::Shape::stacked, say("window.copy.repeat")};
  const PlaceKind kind = lane.run.topology[place].kind;
  return {face, kind == PlaceKind::dead_letters ? Tone::danger : Tone::accent, Chip::Shape::plain,
          kind == PlaceKind::log ? std::to_string(copy.position) : ""};
}

// Where a whole run's copies fit, those that have gone stay on as outlines.
Pieces copies_at(const PlayedLane& lane, sim::PlaceId place, Cursor cursor) {
  const auto& copies = lane.timeline[place].copies;
  const bool is_log = static_cast<bool>(lane.run.topology[place].first_replica);
  std::vector<std::size_t> shown;
  std::size_t hidden = 0;
  if (copies.size() <= most_chips) {
    shown.resize(copies.begun_by(cursor));
    std::ranges::copy(std::views::iota(std::size_t{0}, shown.size()), shown.begin());
  } else {
    shown = is_log ? copies.newest(cursor, most_chips) : copies.oldest(cursor, most_chips);
    hidden = copies.alive_at(cursor) - shown.size();
  }
  Pieces pieces;
  if (hidden > 0 && is_log) pieces.push_back(count_piece("explore.stage.earlier", hidden));
  for (const std::size_t index : shown) {
    pieces.push_back(html_of(copy_chip(lane, place, index, cursor)));
  }
  if (hidden > 0 && !is_log) pieces.push_back(count_piece("window.shelf.count_more", hidden));
  return pieces;
}

// A leader's role among its replicas, and each group's committed offset.
Pieces offsets_at(const PlayedLane& lane, sim::PlaceId place, Cursor cursor, bool has_replicas) {
  const sim::PlaceId first = lane.run.topology[place].first_replica;
  if (!first || lane.timeline[first].leader.at(cursor) != place) return {};
  Pieces pieces;
  if (has_replicas) pieces.push_back(element("b.accent", say("window.broker.leader")));
  const auto& committed = lane.timeline[first].committed;
  for (const auto& [group, history] : committed) {
    const std::optional<std::int64_t> offset = history.at(cursor);
    if (!offset) continue;
    pieces.push_back(element(
        "span",
        say(committed.size() > 1 ? "window.broker.committed_by" : "window.broker.committed_at",
            arg("offset", *offset), arg("group", lane.run.report.groups[group.value].name))));
  }
  return pieces;
}

Html shelf_of(Stage& stage, sim::PlaceId place, const std::string& label, bool has_replicas) {
  const PlayedLane& lane = stage.lane();
  const Html notes = stage.slot(
      "span.aside", [&](Cursor cursor) { return offsets_at(lane, place, cursor, has_replicas); });
  const Html shelf =
      stage.slot("div.shelf", [&](Cursor cursor) { return copies_at(lane, place, cursor); });
  return element("div.place", element("p.label", element("span", label) + notes) + shelf);
}

// Crashes, cuts and the latest remark, of those nodes.
Pieces troubles_at(const PlayedLane& lane, const std::vector<sim::NodeId>& nodes, Cursor cursor) {
  const messaging::Topology& topology = lane.run.topology;
  Pieces pieces;
  for (const sim::NodeId node : nodes) {
    Sign life = sign_of(lane.timeline[node].life.at(cursor));
    if (life.words.empty()) continue;
    life.words = say("window.life.of", arg("node", analysis::node_name(topology, node)),
                     arg("life", life.words));
    pieces.push_back(html_of(life));
  }
  const auto remarks = lane.timeline.remarks_by(topology.cast.roster[nodes.front()].actor, cursor);
  if (pieces.empty() && !remarks.empty()) {
    pieces.push_back(element("span", brief_remark_words(lane, remarks.back())));
  }
  return pieces;
}

Html broker_box(Stage& stage) {
  const PlayedLane& lane = stage.lane();
  const messaging::Topology& topology = lane.run.topology;
  std::vector<sim::NodeId> servers = topology.cast.nodes_of(Role::broker);
  if (servers.empty()) return {};
  const bool has_replicas = servers.size() > 1;
  Html shelves;
  std::size_t count = 0;
  for (std::size_t index = 0; index < topology.places.size(); ++index) {
    const auto id = sim::PlaceId::at(index);
    const messaging::Place& place = topology[id];
    const bool is_idle = count > 0 && !place.first_replica && lane.timeline[id].copies.size() == 0;
    if (std::ranges::count(servers, place.host) == 0 || is_idle || ++count > most_shelves) continue;
    std::vector<std::string> label{analysis::place_words(topology, id)};
    if (has_replicas) label.push_back(analysis::node_name(topology, place.host));
    shelves += shelf_of(stage, id, scenario::join(label, text::phrase("window.trait.separator")),
                        has_replicas);
  }
  if (count > most_shelves) shelves += count_piece("window.shelf.count_more", count - most_shelves);
  const Html troubles =
      stage.slot("span.aside", [&](Cursor cursor) { return troubles_at(lane, servers, cursor); });
  std::ranges::copy(topology.cast.nodes_of(Role::controller), std::back_inserter(servers));
  return stage.box(std::string(analysis::broker_name(lane.lane.scenario.broker)), troubles, shelves,
                   servers);
}

Chip row_chip(const PlayedLane& lane, scenario::GroupId group, std::size_t index, Cursor cursor) {
  const auto& rows = lane.timeline[group].rows;
  const Html face = std::to_string(rows[index].message.value);
  if (const auto anomaly = rows[index].anomaly) {
    const Sign sign = sign_of(*anomaly);
    if (sign.mark == Mark::late) return {face, sign.tone, Chip::Shape::round, sign.words};
    return {face, sign.tone,
            sign.mark == Mark::duplicate ? Chip::Shape::stacked : Chip::Shape::solid, sign.words};
  }
  if (lane.run.topology[group].shape == messaging::StateShape::latest &&
      !rows.is_alive(index, cursor)) {
    return {face, Tone::neutral, Chip::Shape::faint, say("window.row.replaced")};
  }
  return {face, Tone::good};
}

Pieces rows_at(const PlayedLane& lane, scenario::GroupId group, Cursor cursor) {
  const analysis::GroupTimeline& table = lane.timeline[group];
  const std::size_t rows = table.rows.begun_by(cursor);
  const std::size_t earlier = rows - std::min(rows, most_chips);
  Pieces pieces;
  if (earlier > 0) pieces.push_back(count_piece("explore.stage.earlier", earlier));
  for (std::size_t index = earlier; index < rows; ++index) {
    pieces.push_back(html_of(row_chip(lane, group, index, cursor)));
  }
  const std::size_t misses = table.misses.begun_by(cursor);
  for (std::size_t index = misses - std::min(misses, most_misses); index < misses; ++index) {
    constexpr std::array words{"window.miss.lost.word", "window.miss.skipped.word",
                               "window.miss.refused.word"};
    const analysis::Miss& miss = table.misses[index];
    pieces.push_back(
        html_of(Chip{std::to_string(miss.message.value),
                     miss.kind == analysis::MissKind::skipped ? Tone::neutral : Tone::danger,
                     Chip::Shape::dashed, say(words.at(static_cast<std::size_t>(miss.kind)))}));
  }
  return pieces;
}

Html table_box(Stage& stage, scenario::GroupId group) {
  const PlayedLane& lane = stage.lane();
  const messaging::Topology& topology = lane.run.topology;
  const scenario::ConsumerSettings& consumer = lane.lane.scenario.consumers[group.value];
  std::string title = topology[topology[group].table].name;
  std::vector<sim::NodeId> gateway;
  if (consumer.handler == scenario::HandlerKind::forward) {
    title = say("window.table.forwarded", arg("name", consumer.to));
  } else if (scenario::calls_gateway(consumer.handler)) {
    title = say("window.table.gateway", arg("name", title));
    gateway = topology.cast.nodes_of(Role::gateway);
  }
  const Html aside = stage.slot("span.aside", [&](Cursor cursor) {
    Pieces pieces = gateway.empty() ? Pieces{} : troubles_at(lane, gateway, cursor);
    if (const sim::PlaceId markers = topology[group].dedup_table) {
      const std::size_t ids = lane.timeline[markers].copies.alive_at(cursor);
      pieces.push_back(element("span", say(ids == 1 ? "window.table.one_id" : "window.table.ids",
                                           arg("count", analysis::count_words(ids)))));
    }
    return pieces;
  });
  const Html shelf =
      stage.slot("div.shelf", [&](Cursor cursor) { return rows_at(lane, group, cursor); });
  return stage.box(title, aside, element("div.place", shelf), gateway,
                   topology.cast.roster.nodes_of(topology[group].actor));
}

Html senders_of(Stage& stage) {
  const messaging::Topology& topology = stage.lane().run.topology;
  Html boxes;
  for (std::size_t index = 0; index < topology.cast.parts.size(); ++index) {
    const Role role = topology.cast.parts[index].role;
    if (role != Role::producer && role != Role::relay) continue;
    const std::vector<sim::NodeId> nodes = topology.cast.roster.nodes_of(sim::ActorId::at(index));
    boxes += stage.stations(nodes);
    for (std::size_t place = 0; place < topology.places.size(); ++place) {
      const messaging::Place& outbox = topology.places[place];
      if (outbox.kind != PlaceKind::outbox || outbox.host != nodes.front()) continue;
      boxes += stage.box(outbox.name, {}, shelf_of(stage, sim::PlaceId::at(place), {}, false));
    }
  }
  return boxes;
}

}  // namespace

Html messaging_stage(Stage stage) {
  const messaging::Topology& topology = stage.lane().run.topology;
  const Html senders = senders_of(stage);
  const Html broker = broker_box(stage);
  Html consumers;
  Html tables;
  for (const scenario::GroupId group : topology.groups_upstream_first()) {
    consumers += stage.stations(topology.cast.roster.nodes_of(topology[group].actor));
    tables += table_box(stage, group);
  }
  return stage.finish(
      narrow_column(senders) + wide_column(broker) + narrow_column(consumers) +
      (topology.cast.actor_of(Role::gateway) ? wide_column(tables) : near_column(tables)));
}

}  // namespace acklab::exports
