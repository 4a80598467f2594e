#include "app/gui/stage/stations.hpp"

#include <cmath>

#include "app/gui/look/widgets.hpp"
#include "app/gui/stage/node_touch.hpp"
#include "app/gui/stage/shelf.hpp"
#include "app/gui/words/event_words.hpp"
#include "app/gui/words/lab_words.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using analysis::Life;
using text::arg;
using text::say;

constexpr Type status_type{Face::medium, 0.85F};

std::vector<Sign> statuses_of(const Scene& scene, sim::NodeId id) {
  std::vector<Sign> signs;
  std::ranges::transform(exports::statuses_of(played(scene.lane), id, scene.cursor),
                         std::back_inserter(signs), with_icon);
  return signs;
}

void draw_frame(const Scene& scene, const Rect& box, sim::NodeId node, Tone tone, float rounding) {
  const Canvas& canvas = scene.canvas;
  const Life life = scene.timeline[node].life.at(scene.cursor);
  if (life == Life::stopped || life == Life::not_started) {
    canvas.outline(box, canvas.palette().wire, rounding, 0, Stroke::dashed);
  } else if (tone == Tone::neutral) {
    canvas.panel(box, canvas.tint(tone), rounding);
  } else {
    canvas.fill(box, canvas.tint(tone), rounding);
    canvas.outline(box, canvas.strong(tone), rounding, 0.1F);
  }
}

// The prefetched messages, next first. Returns false if they do not all fit.
bool draw_buffer(const Scene& scene, const Rect& line, sim::NodeId node) {
  const Canvas& canvas = scene.canvas;
  const auto& buffered = scene.timeline[node].buffered;
  const std::size_t count = buffered.alive_at(scene.cursor);
  const std::string_view label = text::phrase("explore.stage.buffer");
  const float label_width = canvas.width_of(label, status_type) + canvas.u(0.1F);
  const float width = chip_width(scene, line.height());
  const float needed = label_width + static_cast<float>(count) * (width + canvas.u(0.12F));
  if (count == 0 || needed > line.width()) return false;
  Rect rest = line.inset((line.width() - needed) / 2, 0);
  canvas.text(rest.take_left(label_width), label, status_type, canvas.palette().muted);
  for (const std::size_t index : buffered.oldest(scene.cursor, count)) {
    rest.take_left(canvas.u(0.12F));
    paint_chip(scene, rest.take_left(width), {buffered[index]});
  }
  return true;
}

void draw_node(const Scene& scene, const Rect& box, sim::NodeId node) {
  const Canvas& canvas = scene.canvas;
  const std::vector<Sign> signs = statuses_of(scene, node);
  draw_frame(scene, box, node, signs.empty() ? Tone::neutral : signs.front().tone, 0.55F);
  const std::size_t lines =
      std::min<std::size_t>(signs.size(), box.height() >= canvas.u(3.8F) ? 2 : 1);
  const float line = std::min(canvas.u(1.35F), (box.height() - canvas.u(1.9F)) / 2);
  const float line_height = lines == 2 ? line : canvas.u(1.1F);
  Rect rest = box.inset(canvas.u(0.25F), 0)
                  .with_height(canvas.u(1.35F) + line_height * static_cast<float>(lines));
  canvas.text(rest.take_top(canvas.u(1.35F)), capitalised(node_name(scene.topology, node)),
              type::label, canvas.palette().ink, Align::centre);
  for (const Sign& sign : std::span(signs).first(lines)) {
    const Rect row = rest.take_top(line_height);
    if (&sign == &signs.back() && draw_buffer(scene, row, node)) break;
    icon_and_text(canvas, row, sign.icon, sign.words, status_type, canvas.strong(sign.tone));
  }
  touch_node(scene, box, node, 0.55F);
}

void draw_crowd(const Scene& scene, const Station& station) {
  const Canvas& canvas = scene.canvas;
  canvas.panel(station.box, canvas.palette().inset, 0.55F);
  Rect area = station.box.inset(canvas.u(0.4F), canvas.u(0.3F));
  const sim::Roster& roster = scene.topology.cast.roster;
  canvas.text(area.take_top(canvas.u(1.5F)),
              say("window.node.crowd", arg("count", station.nodes.size()),
                  arg("name", capitalised(roster[roster[station.nodes.front()].actor].name))),
              type::note, canvas.palette().ink, Align::centre);

  // The fewest columns whose square cells hold them all.
  const auto count = static_cast<float>(station.nodes.size());
  std::size_t columns = 3;
  const auto pitch = [&] { return area.width() / static_cast<float>(columns); };
  const auto rows = [&] { return std::ceil(count / static_cast<float>(columns)); };
  while (rows() * pitch() > area.height() && columns < station.nodes.size() * 2) ++columns;
  area = area.with_height(rows() * pitch());
  for (std::size_t index = 0; index < station.nodes.size(); ++index) {
    const std::size_t row = index / columns;
    const ImVec2 place{static_cast<float>(index % columns), static_cast<float>(row)};
    const Rect cell = Rect::at(area.min() + place * pitch(), {pitch(), pitch()})
                          .inset(pitch() * 0.06F, pitch() * 0.06F);
    const std::vector<Sign> signs = statuses_of(scene, station.nodes[index]);
    const Sign first = signs.empty() ? Sign{} : signs.front();
    draw_frame(scene, cell, station.nodes[index], first.tone, cell.height() / canvas.u(5));
    if (first.icon != Icon::none) {
      draw_icon(first.icon, cell.centre(), cell.height() * 0.6F, canvas.strong(first.tone));
    } else if (cell.height() >= canvas.u(1.25F)) {
      canvas.text(cell, std::to_string(index + 1), status_type, canvas.strong(first.tone),
                  Align::centre);
    }
    touch_node(scene, cell, station.nodes[index], cell.height() / canvas.u(5));
  }
}

}  // namespace

void draw_station(const Scene& scene, const Station& station) {
  if (station.nodes.size() == 1) {
    draw_node(scene, station.box, station.nodes.front());
  } else {
    draw_crowd(scene, station);
  }
}

void draw_note(const Scene& scene, const ActorNote& note) {
  const Canvas& canvas = scene.canvas;
  const float line = canvas.u(1.2F);
  const auto remarks = scene.timeline.remarks_by(note.actor, scene.cursor);
  Rect rest = note.box;
  rest.take_top(canvas.u(rest.height() > 2 * line ? 0.25F : 0.1F));
  std::string above;
  for (const sim::RecordId id :
       remarks.last(std::min<std::size_t>(remarks.size(), rest.height() >= 2 * line ? 2 : 1))) {
    const std::string words = brief_remark_on(scene.lane, id);
    if (words == above) continue;
    const bool is_news = scene.freshness(id, PlayTime{2.5}) > 0;
    canvas.text(rest.take_top(line), words, status_type,
                is_news ? canvas.palette().ink : canvas.palette().muted, Align::centre);
    above = words;
  }
}

}  // namespace acklab::gui
