#include "app/gui/stage/table_box.hpp"

#include "app/gui/look/widgets.hpp"
#include "app/gui/stage/node_touch.hpp"
#include "app/gui/stage/shelf.hpp"
#include "app/gui/stage/veil.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using analysis::AnomalyKind;
using analysis::GroupTimeline;
using analysis::MissKind;
using messaging::StateShape;
using text::arg;
using text::say;

constexpr std::size_t most_misses = 3;
constexpr PlayTime glow{0.9};
// In units.
constexpr float least_wide_width = 17;
constexpr float least_list_height = 5.5F;
constexpr float table_row_height = 1.3F;

Chip row_chip(const Scene& scene, const GroupTimeline& group, StateShape shape, std::size_t index) {
  const analysis::Row& row = group.rows[index];
  Chip chip{row.message, Tone::good};
  if (row.anomaly == AnomalyKind::duplicate) {
    chip = {row.message, Tone::duplicate, Shape::stacked, say("window.row.twice")};
  } else if (row.anomaly == AnomalyKind::order_break) {
    chip = {row.message, Tone::late, Shape::round, say("window.row.late")};
  } else if (row.anomaly == AnomalyKind::phantom) {
    chip = {row.message, Tone::duplicate, Shape::solid, say("window.row.phantom")};
  } else if (shape == StateShape::latest && !group.rows.is_alive(index, scene.cursor)) {
    chip = {row.message, Tone::neutral, Shape::faint, say("window.row.replaced")};
  }
  chip.differs = index == scene.differing_effect && &group == &scene.timeline.groups.back();
  chip.freshness = scene.freshness(group.rows.began(index), glow);
  chip.hint = say("window.row.hint", arg("message", row.message.value),
                  arg("amount", number_words(scene.topology.messages.amount(row.message))),
                  arg("time", clock_words(scene.timeline[group.rows.began(index)].time)));
  if (!chip.word.empty())
    chip.hint = say("window.copy.hint", arg("what", chip.hint), arg("how", chip.word));
  return chip;
}

Chip miss_chip(const Scene& scene, const GroupTimeline& group, std::size_t index) {
  const analysis::Miss& miss = group.misses[index];
  std::string key = "window.miss.lost";
  if (miss.kind == MissKind::skipped) key = "window.miss.skipped";
  if (miss.kind == MissKind::refused) key = "window.miss.refused";
  return {.message = miss.message,
          .tone = miss.kind == MissKind::skipped ? Tone::neutral : Tone::danger,
          .shape = Shape::dashed,
          .word = say(key + ".word"),
          .hint = say(key + ".hint", arg("message", miss.message.value)),
          .freshness = scene.freshness(group.misses.began(index), glow)};
}

template <typename MakeChip>
void draw_latest(const Shelf& shelf, std::size_t count, const MakeChip& chip_at) {
  const std::size_t earlier = count - shelf.room_for(count);
  std::vector<Chip> chips;
  for (std::size_t index = earlier; index < count; ++index) chips.push_back(chip_at(index));
  shelf.draw_latest(chips, earlier);
}

std::string summary_of(const Scene& scene, scenario::GroupId id, std::size_t most_keys) {
  const messaging::GroupLayout& layout = scene.topology[id];
  const auto& rows = scene.timeline[id].rows;
  const std::size_t count = rows.alive_at(scene.cursor);
  std::vector<std::string> parts;
  if (layout.shape != StateShape::ledger && count <= most_keys) {
    const scenario::Messages& messages = scene.topology.messages;
    for (const std::size_t index : rows.oldest(scene.cursor, most_keys)) {
      parts.push_back(
          say(layout.shape == StateShape::latest ? "window.table.latest" : "window.table.balance",
              arg("key", messages.key_text(messages.key(rows[index].message))),
              arg("message", rows[index].message.value),
              arg("amount", number_words(rows[index].amount))));
    }
  } else if (layout.shape != StateShape::ledger) {
    parts.push_back(say("window.table.keys", arg("count", count)));
  }
  if (layout.dedup_table) {
    const std::size_t ids = scene.timeline[layout.dedup_table].copies.alive_at(scene.cursor);
    parts.push_back(
        say(ids == 1 ? "window.table.one_id" : "window.table.ids", arg("count", count_words(ids))));
  }
  return scenario::join(parts);
}

std::string heading_of(const Scene& scene, scenario::GroupId id) {
  const scenario::ConsumerSettings& consumer = scene.lane.lane.scenario.consumers[id.value];
  if (consumer.handler == scenario::HandlerKind::forward) {
    return say("window.table.forwarded", arg("name", consumer.to));
  }
  const std::string& name = scene.topology[scene.topology[id].table].name;
  return scenario::calls_gateway(consumer.handler) ? say("window.table.gateway", arg("name", name))
                                                   : name;
}

// The last `count` rows and misses, in the order that they happened.
std::vector<Chip> latest_entries(const Scene& scene, scenario::GroupId group, std::size_t count) {
  const GroupTimeline& table = scene.timeline[group];
  std::size_t rows = table.rows.begun_by(scene.cursor);
  std::size_t misses = table.misses.begun_by(scene.cursor);
  std::vector<Chip> chips;
  while (chips.size() < count) {
    const bool is_row =
        misses == 0 || (rows > 0 && table.rows.began(rows - 1) > table.misses.began(misses - 1));
    chips.push_back(is_row ? row_chip(scene, table, scene.topology[group].shape, --rows)
                           : miss_chip(scene, table, --misses));
  }
  std::ranges::reverse(chips);
  return chips;
}

// A row's message and amount; or, where something went wrong, the word for it.
void draw_line(const Scene& scene, const Rect& line, const Chip& chip) {
  const Canvas& canvas = scene.canvas;
  const bool is_plain = chip.word.empty();
  const Rect band = line.inset(-canvas.u(0.45F), canvas.u(0.04F));
  if (!is_plain && chip.shape != Shape::faint) canvas.fill(band, canvas.tint(chip.tone), 0.3F);
  canvas.fill(band, faded(canvas.strong(chip.tone), 0.25F * chip.freshness), 0.3F);
  if (chip.message == scene.session.selected()) {
    canvas.outline(band, canvas.palette().ink, 0.3F, 0.1F);
  }
  const ImU32 ink = is_plain ? canvas.palette().ink : canvas.strong(chip.tone);
  const Type figures{Face::mono, 0.95F};
  Rect rest = line;
  rest.left =
      canvas.text(rest, std::to_string(chip.message.value), figures, ink).right + canvas.u(0.4F);
  const std::string amount = number_words(scene.topology.messages.amount(chip.message));
  const float word_width = canvas.width_of(chip.word, type::caption) + canvas.u(0.3F);
  if (chip.shape != Shape::dashed &&
      (is_plain || canvas.width_of(amount, figures) + word_width < rest.width())) {
    rest.right = canvas.text(rest, amount, figures, ink, Align::right).left;
    canvas.text(rest, chip.word, type::caption, ink);
  } else {
    canvas.text(rest, chip.word, type::caption, ink, Align::right);
  }
  touch_chip(scene, band, chip);
}

void draw_narrow_table(const Scene& scene, const Rect& box, scenario::GroupId group) {
  const Canvas& canvas = scene.canvas;
  const GroupTimeline& table = scene.timeline[group];
  const messaging::GroupLayout& layout = scene.topology[group];
  Rect area = draw_box(scene, box, heading_of(scene, group));
  area.take_bottom(canvas.u(0.3F));
  if (layout.dedup_table || layout.shape != StateShape::ledger) {
    canvas.text(area.take_bottom(canvas.u(table_row_height)), summary_of(scene, group, 1),
                {Face::regular, 0.85F}, canvas.palette().muted);
  }
  const std::size_t count = table.rows.begun_by(scene.cursor) + table.misses.begun_by(scene.cursor);
  if (area.height() < canvas.u(least_list_height)) {
    const Shelf shelf(scene, area, table.rows.size() + table.misses.size());
    const std::size_t shown = shelf.room_for(count);
    shelf.draw_latest(latest_entries(scene, group, shown), count - shown);
    return;
  }
  const auto lines = static_cast<std::size_t>(area.height() / canvas.u(table_row_height));
  const std::size_t shown = count <= lines ? count : lines - 1;
  if (table.rows.size() + table.misses.size() < lines) {
    const Rect heads = area.take_top(canvas.u(table_row_height));
    canvas.text(heads, say("window.table.message"), {Face::regular, 0.85F}, canvas.palette().muted);
    canvas.text(heads, say("window.table.amount"), {Face::regular, 0.85F}, canvas.palette().muted,
                Align::right);
  } else if (shown < count) {
    canvas.text(area.take_top(canvas.u(table_row_height)),
                say("explore.stage.earlier", arg("count", count_words(count - shown))),
                {Face::regular, 0.85F}, canvas.palette().muted);
  }
  for (const Chip& chip : latest_entries(scene, group, shown)) {
    draw_line(scene, area.take_top(canvas.u(table_row_height)), chip);
  }
}

void draw_wide_table(const Scene& scene, const Rect& box, scenario::GroupId group) {
  const Canvas& canvas = scene.canvas;
  const GroupTimeline& table = scene.timeline[group];
  Rect area = draw_box(scene, box, heading_of(scene, group), summary_of(scene, group, 2));
  // Where there is room, its chips line up with the broker's.
  area.take_bottom(std::clamp(area.height() - canvas.u(3.7F), 0.0F, canvas.u(box_footer_height)));

  if (table.misses.size() > 0) {
    const Rect first = Shelf(scene, area, table.rows.size() + 2).slot(0);
    const auto slots = static_cast<float>(std::min(table.misses.size(), most_misses));
    Rect side = area.take_right(slots * (first.width() + canvas.u(0.3F)) + canvas.u(0.1F));
    side.top = first.top - canvas.u(1.25F);
    side.bottom = first.bottom + canvas.u(1.25F);
    area.take_right(canvas.u(0.7F));
    draw_latest(Shelf(scene, side, table.misses.size()), table.misses.begun_by(scene.cursor),
                [&](std::size_t index) { return miss_chip(scene, table, index); });
  }
  draw_latest(Shelf(scene, area, table.rows.size()), table.rows.begun_by(scene.cursor),
              [&](std::size_t index) {
                return row_chip(scene, table, scene.topology[group].shape, index);
              });
}

}  // namespace

void draw_table_box(const Scene& scene, const Rect& box, scenario::GroupId group) {
  scene.canvas.anchor("table." + std::to_string(group.value), box);
  if (scene.chrome.hides_results) {
    draw_veiled_box(scene, box, heading_of(scene, group));
  } else if (box.width() < scene.canvas.u(least_wide_width)) {
    draw_narrow_table(scene, box, group);
  } else {
    draw_wide_table(scene, box, group);
  }
  if (!scenario::calls_gateway(scene.lane.lane.scenario.consumers[group.value].handler)) return;
  ImGui::PushID(group.value);
  touch_node(scene, box, scene.topology.cast.nodes_of(scenario::Role::gateway).front(), 0.6F);
  ImGui::PopID();
}

}  // namespace acklab::gui
