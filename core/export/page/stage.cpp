#include "core/export/page/stage.hpp"

#include <ranges>

#include "core/analysis/words.hpp"
#include "core/export/web/paint.hpp"
#include "core/export/words/doings.hpp"
#include "core/export/words/happenings.hpp"

namespace acklab::exports {
namespace {

using analysis::Cursor;
using text::arg;
using text::say;

constexpr std::size_t most_stations = 4;
constexpr std::size_t most_statuses = 2;

std::vector<Sign> statuses_of_crowd(const PlayedLane& lane, const std::vector<sim::NodeId>& nodes,
                                    Cursor cursor) {
  std::vector<Sign> signs;
  for (const sim::NodeId node : nodes) {
    std::vector<Sign> own = statuses_of(lane, node, cursor);
    if (own.empty()) continue;
    own.front().words = say("window.life.of", arg("life", own.front().words),
                            arg("node", analysis::node_name(lane.run.topology, node)));
    signs.push_back(std::move(own.front()));
  }
  std::ranges::stable_partition(signs, [](const Sign& sign) { return sign.tone == Tone::danger; });
  return signs;
}

Html packet_look(const PlayedLane& lane, const analysis::Flight& flight, bool is_lost) {
  Chip chip{.shape = carries_the_message(flight.site) ? Chip::Shape::solid : Chip::Shape::plain,
            .word = flight_words(lane.lane.scenario.broker, flight, is_lost)};
  if (flight.message && lane.lab() == scenario::Lab::messaging) {
    chip.face = std::to_string(flight.message.value);
  }
  if (is_lost) {
    chip = {chip.face + symbol(Mark::dropped), Tone::danger, Chip::Shape::dashed, chip.word};
  }
  return html_of(chip);
}

}  // namespace

Html html_of(const Chip& chip) {
  constexpr std::array shapes{"span.chip",       "span.chip.solid",  "span.chip.stacked",
                              "span.chip.round", "span.chip.dashed", "span.chip.faint"};
  return element(toned(shapes.at(static_cast<std::size_t>(chip.shape)), chip.tone),
                 element("b", chip.face) + " " + element("small", chip.word));
}

Html html_of(const Sign& sign, std::string_view selector) {
  return element(toned(selector, sign.tone), symbol(sign.mark) + sign.words);
}

Stage::Stage(Film& film, const PlayedLane& lane)
    : film_(&film), lane_(&lane), box_of_(lane.run.topology.cast.roster.nodes.size()) {}

Html Stage::slot(std::string_view selector, const std::function<Pieces(Cursor)>& pieces_at) {
  return film_->slot(selector, lane_->timeline, pieces_at);
}

BoxId Stage::place(const std::vector<sim::NodeId>& nodes) {
  last_box_ = film_->new_box();
  for (const sim::NodeId node : nodes) box_of_[node.value] = last_box_;
  return last_box_;
}

Html Stage::station(const std::vector<sim::NodeId>& nodes) {
  const PlayedLane& lane = *lane_;
  const sim::Roster& roster = lane.run.topology.cast.roster;
  const sim::ActorId actor = roster[nodes.front()].actor;
  const bool is_crowd = nodes.size() > 1;
  const std::string name =
      analysis::capitalised(is_crowd ? say("window.node.crowd", arg("name", roster[actor].name),
                                           arg("count", nodes.size()))
                                     : analysis::node_name(lane.run.topology, nodes.front()));
  const Html body = slot("div", [&](Cursor cursor) {
    const std::vector<Sign> signs = is_crowd ? statuses_of_crowd(lane, nodes, cursor)
                                             : statuses_of(lane, nodes.front(), cursor);
    Html lines = element("b", name);
    for (const Sign& sign : signs | std::views::take(most_statuses)) lines += html_of(sign);
    return Pieces{element(toned("div.node", signs.empty() ? Tone::neutral : signs[0].tone), lines)};
  });
  const Html remark = slot("p.remark", [&](Cursor cursor) {
    const auto remarks = lane.timeline.remarks_by(actor, cursor);
    if (remarks.empty() || std::ranges::count(nodes, lane.timeline[remarks.back()].node) == 0) {
      return Pieces{};
    }
    return Pieces{element("span", brief_remark_words(lane, remarks.back()))};
  });
  return element("div.station",
                 element("div", body, {{"data-box", std::to_string(place(nodes).value)}}) + remark);
}

Html Stage::stations(const std::vector<sim::NodeId>& nodes) {
  if (nodes.size() > most_stations) return station(nodes);
  Html all;
  for (const sim::NodeId node : nodes) all += station({node});
  return all;
}

Html Stage::box(const std::string& title, const Html& aside, const Html& content,
                const std::vector<sim::NodeId>& nodes, const std::vector<sim::NodeId>& writers) {
  const BoxId id = place(nodes);
  for (const sim::NodeId writer : writers) {
    if (box_of_[writer.value]) film_->add_wire(box_of_[writer.value], id);
  }
  return element("div.box", element("header", element("h3", title) + aside) + content,
                 {{"data-box", std::to_string(id.value)}});
}

Html Stage::finish(const Html& columns) {
  const analysis::PlaybackClock& clock = film_->clock();
  const auto& flights = lane_->timeline.flights;
  for (std::size_t index = 0; index < flights.size(); ++index) {
    const analysis::Flight& flight = flights[index];
    const BoxId from = box_of_[flight.from.value];
    const BoxId to = box_of_[flight.to.value];
    if (!is_watched(flight) || !from || !to || from == to) continue;
    film_->add_packet({from, to, clock.position_of(flight.sent), clock.position_of(flight.ends),
                       packet_look(*lane_, flight, false),
                       flight.lost ? packet_look(*lane_, flight, true) : Html()});
  }
  return element("div.stage", columns + element("svg.wires", {}, {{"aria-hidden", "true"}}) +
                                  element("div.traffic", {}, {{"aria-hidden", "true"}}));
}

Html narrow_column(const Html& boxes) {
  return boxes.empty() ? boxes : element("div.column.narrow", boxes);
}

Html near_column(const Html& boxes) {
  return element("div.column.wide.near", boxes);
}

Html wide_column(const Html& boxes) {
  return boxes.empty() ? boxes : element("div.column.wide", boxes);
}

}  // namespace acklab::exports
