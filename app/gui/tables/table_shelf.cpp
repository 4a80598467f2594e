#include "app/gui/tables/table_shelf.hpp"

#include <utility>

#include "app/gui/look/widgets.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using analysis::BusinessTable;
using analysis::Content;
using text::arg;
using text::phrase;
using text::say;

// In units.
constexpr float least_table_width = 24;
constexpr float width_with_times = 36;
constexpr float table_gap = 0.9F;

const std::string& owner_name(const Scene& scene, sim::ActorId owner) {
  return scene.topology.cast.roster[owner].name;
}

std::string rows_words(std::size_t count) {
  return say(count == 1 ? "tables.one_row" : "tables.rows", arg("count", count_words(count)));
}

std::string cell_words(const analysis::TableCell& cell) {
  const auto* number = std::get_if<std::int64_t>(&cell);
  return number == nullptr ? std::get<std::string>(cell) : std::to_string(*number);
}

// An account stands for every message of its key.
bool concerns(const Scene& scene, const BusinessTable& table, const analysis::TableRow& row,
              scenario::MessageId message) {
  const scenario::Messages& messages = scene.topology.messages;
  if (!message || table.kind != analysis::TableKind::accounts) return row.message == message;
  return messages.key(row.message) == messages.key(message);
}

}  // namespace

sim::ActorId TableShelf::choose_owner(const Scene& scene, Rect& controls) {
  std::vector<sim::ActorId> owners;
  for (const BusinessTable& table : scene.lane.database.tables) {
    if (owners.empty() || owners.back() != table.owner) owners.push_back(table.owner);
  }
  const auto name_at = [&](std::size_t index) { return owner_name(scene, owners[index]); };
  const auto label_at = [&](std::size_t index) {
    return say("tables.database_of", arg("name", name_at(index)));
  };
  std::size_t chosen = owners.size() - 1;
  while (chosen > 0 && name_at(chosen) != owner_) --chosen;
  chosen = dropdown(scene.canvas, "tables.owner", controls.take_left(scene.canvas.u(15)),
                    label_at(chosen), owners.size(), chosen, label_at)
               .value_or(chosen);
  owner_ = name_at(chosen);
  return owners[chosen];
}

void TableShelf::draw(const Scene& scene, Rect controls, Rect area) {
  const Canvas& canvas = scene.canvas;
  const std::vector<BusinessTable>& tables = scene.lane.database.tables;
  const bool all_fit =
      tables.front().owner == tables.back().owner ||
      area.width() >= canvas.u(least_table_width) * static_cast<float>(tables.size());
  const sim::ActorId only = all_fit ? sim::ActorId{} : choose_owner(scene, controls);
  canvas.text(controls, say("tables.as_at", arg("time", clock_words(scene.now))),
              {Face::regular, type::note.size}, canvas.palette().muted, Align::right);

  std::vector<const BusinessTable*> shown;
  for (const BusinessTable& table : tables) {
    if (all_fit || table.owner == only) shown.push_back(&table);
  }
  const float pitch = (area.width() + canvas.u(table_gap)) / static_cast<float>(shown.size());
  for (const BusinessTable* table : shown) {
    draw_table(scene, *table, area.take_left(pitch - canvas.u(table_gap)));
    area.take_left(canvas.u(table_gap));
  }
}

void TableShelf::draw_heading(const Scene& scene, const BusinessTable& table, const std::string& id,
                              View& view, Rect row) {
  const Canvas& canvas = scene.canvas;
  if (const std::size_t offenders = table.rows.offenders_at(scene.cursor); offenders > 0) {
    const std::string label = say("tables.offenders", arg("count", count_words(offenders)));
    const Button button{.id = id + ".next",
                        .label = label,
                        .icon = Icon::warning,
                        .hint = phrase("tables.next_offender"),
                        .emphasis = Emphasis::bare};
    if (press(canvas, row.take_right(width_of(canvas, button) - canvas.u(1)), button)) {
      const std::size_t position = *table.rows.next_offender(scene.cursor, view.next_offender);
      view.grid.reveal(position);
      view.next_offender = position + 1;
      view.selected = table.rows.row_at(scene.cursor, position).message;
      scene.session.select(view.selected);
    }
  }
  row.take_left(canvas.u(0.7F));
  const std::string name(schema_of(table.kind).name);
  const Rect title = canvas.text(row, name, type::strong, canvas.palette().ink);
  if (is_hovered(row.across(title))) canvas.hint(phrase("tables.about." + name));
  row.left = title.right + canvas.u(0.7F);
  std::string note = rows_words(table.rows.size_at(scene.cursor));
  const std::vector<BusinessTable>& tables = scene.lane.database.tables;
  if (tables.front().owner != tables.back().owner) {
    note = say("tables.owned", arg("owner", owner_name(scene, table.owner)), arg("rows", note));
  }
  canvas.text(row, note, {Face::regular, type::note.size}, canvas.palette().muted);
}

void TableShelf::draw_table(const Scene& scene, const BusinessTable& table, Rect area) {
  const Canvas& canvas = scene.canvas;
  const analysis::TableSchema& schema = schema_of(table.kind);
  const std::string id = "table." + owner_name(scene, table.owner) + "." + std::string(schema.name);
  View& view = views_[id];
  canvas.panel(area, canvas.palette().inset, 0.6F);
  area = area.inset(canvas.u(0.4F), canvas.u(0.3F));

  // It follows the newest row until it is scrolled away from it, and finds a message when chosen.
  const std::size_t rows = table.rows.size_at(scene.cursor);
  if (std::exchange(view.rows, rows) < rows && view.grid.shows_last_row())
    view.grid.reveal(rows - 1);
  const scenario::MessageId selected = scene.session.selected();
  if (std::exchange(view.selected, selected) != selected) {
    if (const auto position = table.rows.position_of(scene.cursor, selected))
      view.grid.reveal(*position);
  }
  view.grid.scroll(scene.chrome.scroll);
  draw_heading(scene, table, id, view, area.take_top(canvas.u(1.9F)));

  std::vector<GridColumn> columns;
  for (const analysis::TableColumn& column : schema.columns) {
    columns.push_back(
        {std::string(column.name), column.content == Content::key ? Align::left : Align::right});
  }
  const bool has_times = area.width() >= canvas.u(width_with_times);
  if (has_times) columns.push_back({say("tables.written"), Align::right, true});
  const auto row_at = [&](std::size_t position) {
    const analysis::TableRow& row = table.rows.row_at(scene.cursor, position);
    GridRow shown{.sign = row.anomaly ? sign_of(*row.anomaly) : Sign{},
                  .is_selected = concerns(scene, table, row, selected)};
    for (const analysis::TableColumn& column : schema.columns) {
      shown.cells.push_back(cell_words(cell_of(scene.topology, row, position, column.content)));
    }
    if (has_times) shown.cells.push_back(clock_words(scene.timeline[row.record].time));
    return shown;
  };
  const bool has_signs = table.rows.offenders_at(scene.cursor) > 0 || has_times;
  if (const auto clicked = view.grid.draw(
          canvas, id, area, {columns, rows, row_at, has_signs, phrase("tables.empty")})) {
    const analysis::TableRow& row = table.rows.row_at(scene.cursor, *clicked);
    view.selected = row.message;
    scene.session.select(row.message);
    scene.session.transport()->pause_at(scene.timeline[row.record].time);
  }
}

}  // namespace acklab::gui
