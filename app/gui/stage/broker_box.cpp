#include "app/gui/stage/broker_box.hpp"

#include <cmath>

#include "app/gui/look/widgets.hpp"
#include "app/gui/stage/node_touch.hpp"
#include "app/gui/stage/place_shelf.hpp"
#include "app/gui/words/event_words.hpp"
#include "app/gui/words/lane_words.hpp"
#include "app/gui/words/node_words.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using messaging::Place;
using messaging::PlaceKind;
using messaging::Topology;
using sim::PlaceId;
using text::arg;
using text::say;

constexpr std::size_t most_rows = 9;
constexpr std::size_t tally_columns = 3;
constexpr std::size_t most_tallies = 24;
constexpr float row_height = 1.95F;
constexpr float tally_height = 1.6F;
constexpr Type row_type{Face::medium, 0.85F};

// What the box has room for. Past `most_rows` a partition shows only its leader, and then only a
// count.
struct Contents {
  std::vector<PlaceId> places;
  bool has_replicas = false;
  bool shows_replicas = false;
  bool has_partitions = false;
  bool has_one_name = true;

  bool is_tally() const { return places.size() > most_rows; }
};

Contents contents_of(const Topology& topology) {
  Contents contents;
  const auto is_follower = [&](PlaceId id) {
    return topology[id].first_replica && topology[id].first_replica != id;
  };
  for (std::size_t index = 0; index < topology.places.size(); ++index) {
    const Place& place = topology.places[index];
    if (place.kind == PlaceKind::outbox || place.kind == PlaceKind::table ||
        place.kind == PlaceKind::dedup_table || !place.host) {
      continue;
    }
    contents.places.push_back(PlaceId::at(index));
    contents.has_replicas |= is_follower(PlaceId::at(index));
    contents.has_partitions |= place.partition > 0;
    contents.has_one_name &= place.name == topology[contents.places.front()].name;
  }
  contents.shows_replicas = contents.has_replicas && !contents.is_tally();
  if (!contents.shows_replicas) std::erase_if(contents.places, is_follower);
  return contents;
}

std::string heading_of(const Scene& scene, const Contents& contents) {
  const std::string_view broker = broker_name(scene.broker());
  if (!contents.has_one_name || contents.places.empty()) return std::string(broker);
  const Place& place = scene.topology[contents.places.front()];
  const bool is_one_partition = place.kind == PlaceKind::log && !contents.has_partitions;
  return say(is_one_partition ? "window.broker.partition_heading" : "window.broker.heading",
             arg("broker", broker), arg("name", place.name));
}

std::string label_of(const Scene& scene, const Contents& contents, PlaceId id) {
  const Place& place = scene.topology[id];
  std::vector<std::string> parts;
  if (!contents.has_one_name) {
    const bool is_only_dead_letters =
        place.kind == PlaceKind::dead_letters && scene.topology.groups.size() == 1;
    parts.push_back(is_only_dead_letters ? say("window.broker.dead_letters") : place.name);
  }
  if (contents.has_partitions && place.kind == PlaceKind::log) {
    const bool is_alone = parts.empty() && !contents.shows_replicas && !contents.is_tally();
    parts.push_back(say(is_alone ? "window.broker.partition" : "window.broker.partition_short",
                        arg("number", place.partition)));
  }
  if (contents.shows_replicas && place.first_replica) {
    parts.push_back(scene.topology.cast.roster[place.host].name);
  }
  return scenario::join(parts, " ");
}

// The replica that a row shows: the leader, where the row stands for its whole partition.
PlaceId shown_for(const Scene& scene, const Contents& contents, PlaceId id) {
  if (contents.shows_replicas || !scene.topology[id].first_replica) return id;
  const PlaceId leader = scene.timeline[id].leader.at(scene.cursor);
  return leader ? leader : id;
}

Sign trouble_of(const Scene& scene) {
  Sign trouble;
  std::vector<std::string> parts;
  const std::vector<sim::NodeId> brokers = scene.topology.cast.nodes_of(scenario::Role::broker);
  for (const sim::NodeId node : brokers) {
    const Sign sign = sign_of(scene.timeline[node].life.at(scene.cursor));
    if (sign.words.empty()) continue;
    trouble = sign;
    parts.push_back(brokers.size() == 1
                        ? sign.words
                        : say("window.life.of", arg("node", node_name(scene.topology, node)),
                              arg("life", sign.words)));
  }
  trouble.words = scenario::join(parts);
  return trouble;
}

// A cut between brokers, which has no wire to be drawn on; a replica that has fallen behind; or
// else the last thing of note.
Sign footnote_of(const Scene& scene, const Contents& contents) {
  const scenario::Cast& cast = scene.topology.cast;
  for (const std::size_t index : scene.timeline.cuts.newest(scene.cursor, 16)) {
    const analysis::Cut& cut = scene.timeline.cuts[index];
    if (cast.part_of(cut.one).role != scenario::Role::broker ||
        cast.part_of(cut.other).role != scenario::Role::broker) {
      continue;
    }
    return {say("window.broker.cut", arg("one", cast.roster[cut.one].name),
                arg("other", cast.roster[cut.other].name)),
            Icon::cross, Tone::danger};
  }
  for (const PlaceId id : contents.places) {
    const sim::NodeId host = scene.topology[id].host;
    if (!contents.shows_replicas || is_in_sync(scene.lane, id, scene.cursor) ||
        scene.timeline[host].life.at(scene.cursor) != analysis::Life::up) {
      continue;
    }
    return {say("window.life.of", arg("node", cast.roster[host].name),
                arg("life", say("window.broker.out_of_sync"))),
            Icon::warning, Tone::duplicate};
  }
  const auto remarks =
      scene.timeline.remarks_by(cast.actor_of(scenario::Role::broker), scene.cursor);
  return remarks.empty() ? Sign{} : remark_on(scene.lane, remarks.back());
}

void draw_footer(const Scene& scene, Rect row, const Contents& contents) {
  const Canvas& canvas = scene.canvas;
  const Sign footnote = footnote_of(scene, contents);
  const auto explain = [&](Icon icon, const std::string& words, Tone tone = Tone::neutral) {
    const float width = width_of(canvas, icon, words, row_type);
    const float wanted = width_of(canvas, footnote.icon, footnote.words, row_type);
    if (width + wanted + canvas.u(0.6F) > row.width()) return;
    icon_and_text(canvas, row.take_right(width), icon, words, row_type, canvas.strong(tone));
    row.take_right(canvas.u(0.6F));
  };
  std::vector<std::int64_t> offsets;
  for (const PlaceId place :
       std::span(contents.places).first(contents.is_tally() ? 0 : contents.places.size())) {
    for (const auto& [group, history] : scene.timeline[place].committed) {
      if (const auto offset = history.at(scene.cursor)) offsets.push_back(*offset);
    }
  }
  if (contents.has_replicas && !contents.is_tally()) {
    explain(Icon::bar, say("explore.stage.watermark"), Tone::good);
  }
  if (!offsets.empty()) {
    const bool is_only = offsets.size() == 1 && contents.places.size() == 1;
    const char* key =
        contents.shows_replicas ? "explore.stage.committed" : "window.broker.committed";
    explain(Icon::pointer, say(is_only ? "window.broker.committed_at" : key,
                               arg("offset", number_words(offsets.front()))));
  }
  if (contents.shows_replicas) explain(Icon::star, say("window.broker.leader"));
  icon_and_text(canvas, row, footnote.icon, footnote.words, row_type, canvas.strong(footnote.tone),
                Align::left);
}

void draw_replica_state(const Scene& scene, const Rect& box, PlaceId id) {
  const Canvas& canvas = scene.canvas;
  const Place& place = scene.topology[id];
  if (!place.first_replica) return;
  const analysis::PlaceTimeline& partition = scene.timeline[place.first_replica];
  Sign sign = sign_of(scene.timeline[place.host].life.at(scene.cursor));
  if (sign.icon == Icon::none && partition.leader.at(scene.cursor) == id) {
    sign = {say("window.broker.leader"), Icon::star};
  } else if (sign.icon == Icon::none && !is_in_sync(scene.lane, id, scene.cursor)) {
    sign = {say("window.broker.out_of_sync"), Icon::warning, Tone::duplicate};
  }
  draw_icon(sign.icon, box.centre(), canvas.u(0.85F), canvas.strong(sign.tone));
}

// Copies on their way to followers run down the box's right edge, from row to row.
void draw_replication(const Scene& scene, const Contents& contents, const Rect& rows, float pitch) {
  const auto row_of = [&](PlaceId stored, sim::NodeId host) -> std::optional<float> {
    for (std::size_t row = 0; row < contents.places.size(); ++row) {
      const Place& place = scene.topology[contents.places[row]];
      if (place.host == host && place.first_replica == scene.topology[stored].first_replica) {
        return rows.top + pitch * (static_cast<float>(row) + 0.5F);
      }
    }
    return std::nullopt;
  };
  const Canvas& canvas = scene.canvas;
  for (const std::size_t index : scene.timeline.flights.newest(scene.cursor, 32)) {
    const analysis::Flight& flight = scene.timeline.flights[index];
    if (flight.site != sim::Site::replicate || !flight.place) continue;
    const auto from = row_of(flight.place, flight.from);
    const auto to = row_of(flight.place, flight.to);
    if (!from || !to) continue;
    const float x = rows.right + canvas.u(0.35F);
    canvas.line({x, *from}, {x, *to}, canvas.strong(Tone::accent), 0);
    const ImVec2 dot{x, std::lerp(*from, *to, scene.progress_of(flight))};
    canvas.fill(Rect::around(dot, ImVec2(0.65F, 0.65F) * canvas.u(1)), canvas.strong(Tone::accent),
                0.33F);
    const Touch state =
        touch(canvas, "copy." + std::to_string(flight.to.value) + "." + std::to_string(index),
              Rect::around(dot, ImVec2(1.4F, 1.4F) * canvas.u(1)));
    if (state.held) scene.session.transport()->pause();
    if (state.clicked) scene.chrome.by_hand = {&scene.lane, scene.timeline.flights.began(index)};
  }
}

void draw_rows(const Scene& scene, const Rect& area, const Contents& contents) {
  const Canvas& canvas = scene.canvas;
  float label_width = 0;
  for (const PlaceId id : contents.places) {
    label_width = std::max(label_width, canvas.width_of(label_of(scene, contents, id), row_type));
  }
  label_width = std::min(label_width, area.width() * 0.5F);
  const float pitch = area.height() / static_cast<float>(contents.places.size());
  if (contents.shows_replicas) draw_replication(scene, contents, area, pitch);
  const float labels = label_width + canvas.u(contents.shows_replicas ? 1.7F : 0.6F);
  // All rows take the chips of the fullest.
  float tallest = any_height;
  for (const PlaceId id : contents.places) {
    const Rect room = Rect::at({}, {area.width() - labels, pitch});
    tallest =
        shelf_for(scene, room, shown_for(scene, contents, id), tallest).slot(0).height() + 0.01F;
  }
  Rect rest = area;
  for (const PlaceId id : contents.places) {
    const Rect whole = rest.take_top(pitch);
    Rect row = whole;
    if (!scene.timeline[id].exists.at(scene.cursor)) continue;
    Rect label = row.take_left(labels);
    const PlaceId shown = shown_for(scene, contents, id);
    label.top = shelf_for(scene, row, shown, tallest).slot(0).centre().y - canvas.u(0.6F);
    label.bottom = label.top + canvas.u(1.2F);
    if (contents.shows_replicas) {
      draw_replica_state(scene, label.take_left(canvas.u(0.9F)), id);
      label.take_left(canvas.u(0.25F));
    }
    canvas.text(label.take_left(label_width), label_of(scene, contents, id), row_type,
                canvas.palette().muted);
    draw_place(scene, row, shown, tallest);
    if (!contents.has_replicas) continue;
    ImGui::PushID(id.value);
    touch_node(scene, whole.inset(-canvas.u(0.4F), 0), scene.topology[shown].host, 0.4F);
    ImGui::PopID();
  }
}

std::size_t tally_rows(const Contents& contents) {
  return (std::min(contents.places.size(), most_tallies) + tally_columns - 1) / tally_columns;
}

void draw_tallies(const Scene& scene, const Rect& area, const Contents& contents) {
  const Canvas& canvas = scene.canvas;
  const ImVec2 pitch{
      area.width() / tally_columns,
      std::min(area.height() / static_cast<float>(tally_rows(contents)), canvas.u(2.4F))};
  for (std::size_t index = 0; index < std::min(contents.places.size(), most_tallies); ++index) {
    const std::size_t row = index / tally_columns;
    const ImVec2 cell{static_cast<float>(index % tally_columns), static_cast<float>(row)};
    const Rect box =
        Rect::at(area.min() + pitch * cell, pitch).inset(canvas.u(0.12F), canvas.u(0.12F));
    if (index + 1 == most_tallies && contents.places.size() > most_tallies) {
      canvas.text(box, say("window.shelf.count_more", arg("count", contents.places.size() - index)),
                  row_type, canvas.palette().muted, Align::centre);
      break;
    }
    const PlaceId id = contents.places[index];
    if (!scene.timeline[id].exists.at(scene.cursor)) continue;
    const std::size_t held =
        scene.timeline[shown_for(scene, contents, id)].copies.alive_at(scene.cursor);
    const Tone tone = held > 0 ? Tone::accent : Tone::neutral;
    canvas.fill(box, canvas.tint(tone), 0.3F);
    Rect inside = box.inset(canvas.u(0.35F), 0);
    inside.right =
        canvas.text(inside, count_words(held), type::caption, canvas.strong(tone), Align::right)
            .left -
        canvas.u(0.3F);
    canvas.text(inside, label_of(scene, contents, id), row_type, canvas.palette().muted);
  }
}

}  // namespace

float broker_box_width(const Topology& topology) {
  const Contents contents = contents_of(topology);
  if (contents.is_tally() || contents.shows_replicas) return 20;
  return contents.places.size() > 1 ? 18 : 14.5F;
}

float broker_box_height(const Topology& topology) {
  const Contents contents = contents_of(topology);
  const float rows = contents.is_tally() ? static_cast<float>(tally_rows(contents)) * tally_height
                                         : static_cast<float>(contents.places.size()) * row_height;
  return box_heading_height + std::max(rows, 3.6F) + box_footer_height;
}

void draw_broker_box(const Scene& scene, const Rect& box) {
  const Contents contents = contents_of(scene.topology);
  scene.canvas.anchor("broker", box);
  const Sign trouble = trouble_of(scene);
  const bool is_tight = !trouble.words.empty() && box.width() < scene.canvas.u(22);
  Rect area = draw_box(
      scene, box, is_tight ? std::string(broker_name(scene.broker())) : heading_of(scene, contents),
      trouble.words, trouble.icon, trouble.tone);
  const Rect footer = area.take_bottom(scene.canvas.u(box_footer_height));
  draw_footer(scene, footer.moved(0, -scene.canvas.u(0.1F)), contents);
  if (contents.is_tally()) {
    draw_tallies(scene, area, contents);
  } else if (contents.places.size() > 1) {
    draw_rows(scene, area, contents);
  } else if (!contents.places.empty()) {
    const PlaceId place = contents.places.front();
    draw_place(scene, area, place, chip_height_for_all_lanes(scene, area, place));
  }
  const std::vector<sim::NodeId> brokers = scene.topology.cast.nodes_of(scenario::Role::broker);
  if (brokers.size() == 1) {
    touch_node(scene, box, brokers.front(), 0.6F);
  } else if (!scene.pointer_is_taken && touch(scene.canvas, "brokers", box).clicked) {
    scene.chrome.by_hand = {&scene.lane};
  }
}

}  // namespace acklab::gui
