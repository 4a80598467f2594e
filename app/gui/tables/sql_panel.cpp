#include "app/gui/tables/sql_panel.hpp"

#include <cmath>
#include <utility>

#include "app/gui/look/fields.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/export/sql_examples.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::gui {
namespace {

using text::arg;
using text::phrase;
using text::say;

// In units.
constexpr float chip_height = 1.75F;
constexpr float chip_gap = 0.35F;
constexpr float widest_editor = 30;

// A query that only keeps up with the cursor is not announced unless it takes this long.
constexpr QueryRunner::Seconds unnoticed{0.3};

bool press_chip(const Canvas& canvas, const Rect& box, const exports::SqlExample& example,
                bool is_current) {
  const Touch state = touch(canvas, "sql.example." + std::string(example.name), box);
  const Tone tone = is_current ? Tone::accent : Tone::neutral;
  canvas.panel(box, is_current || state.hovered ? canvas.tint(tone) : canvas.palette().card,
               chip_height / 2);
  canvas.text(box, example.title, type::note,
              is_current ? canvas.strong(tone) : canvas.palette().ink, Align::centre);
  return state.clicked;
}

}  // namespace

void SqlPanel::ask(const Scene& scene, std::string sql, bool by_hand) {
  std::shared_ptr<const Comparison> explored = scene.session.share_explored();
  asked_ = {sql, explored, scene.cursor, by_hand};
  runner_.start(std::move(explored), std::move(sql), scene.cursor);
}

void SqlPanel::take(exports::QueryResult result) {
  if (asked_->by_hand || !answer_ || answer_->columns != result.columns) grid_ = {};
  answer_ = std::move(result);
  columns_.clear();
  for (std::size_t column = 0; column < answer_->columns.size(); ++column) {
    const bool has_text = std::ranges::any_of(answer_->rows, [&](const auto& row) {
      return std::holds_alternative<std::string>(row[column]);
    });
    columns_.push_back({answer_->columns[column], has_text ? Align::left : Align::right});
  }
}

void SqlPanel::keep_up(const Scene& scene) {
  if (auto result = runner_.take_result()) take(std::move(*result));
  if (!asked_) {
    text_ = exports::sql_examples(scene.lane.database, {}).front().sql;
    ask(scene, text_, false);
  }
  const bool is_other_run = asked_->of.lock() != scene.session.share_explored();
  // What was stopped or went wrong waits to be asked again.
  const bool is_answered = answer_ && answer_->error.empty();
  const bool is_behind = is_answered && answer_->follows_cursor && asked_->cursor != scene.cursor;
  if (runner_.is_running() ? is_other_run : is_behind || (is_answered && is_other_run)) {
    ask(scene, asked_->sql, false);
  }
}

void SqlPanel::draw(const Scene& scene, Rect controls, Rect area) {
  const Canvas& canvas = scene.canvas;
  keep_up(scene);
  draw_examples(scene, controls, area);
  draw_editor(scene, area.take_left(std::min(area.width() * 0.4F, canvas.u(widest_editor))));
  area.take_left(canvas.u(0.7F));
  draw_answer(scene, area);
  if (runner_.is_running()) scene.chrome.is_waiting = true;
}

// They begin beside the switch, and take more rows off the area as they need them.
void SqlPanel::draw_examples(const Scene& scene, Rect row, Rect& area) {
  const Canvas& canvas = scene.canvas;
  row = row.with_height(canvas.u(chip_height));
  for (const exports::SqlExample& example :
       exports::sql_examples(scene.lane.database, scene.session.selected())) {
    const float width = canvas.width_of(example.title, type::note) + canvas.u(1.4F);
    if (width > row.width()) {
      if (area.height() < canvas.u(8)) return;
      row = area.take_top(canvas.u(chip_height));
      area.take_top(canvas.u(0.5F));
    }
    if (press_chip(canvas, row.take_left(width), example, example.sql == text_)) {
      text_ = example.sql;
      ask(scene, text_, true);
    }
    row.take_left(canvas.u(chip_gap));
  }
}

std::string SqlPanel::status() const {
  if (!answer_ || !answer_->error.empty()) return say("tables.sql.run_hint");
  const std::size_t count = answer_->rows.size();
  const char* key = count == 1 ? "tables.one_row" : "tables.rows";
  const std::string rows =
      say(answer_->has_more_rows ? "tables.sql.first_rows" : key, arg("count", count_words(count)));
  return say(answer_->follows_cursor ? "tables.sql.at_cursor" : "tables.sql.whole_run",
             arg("rows", rows));
}

void SqlPanel::draw_editor(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  Rect foot = area.take_bottom(canvas.u(control_height));
  area.take_bottom(canvas.u(0.45F));

  const bool entered = sql_field(canvas, "sql.text", area, text_).entered;
  // Ctrl+Enter leaves the field, and whoever runs a query that way wants to go on typing.
  if (entered) ImGui::SetKeyboardFocusHere(-1);

  const bool is_busy =
      runner_.is_running() && (asked_->by_hand || runner_.running_for() > unnoticed);
  const Button run{.id = "sql.run",
                   .label = phrase("tables.sql.run"),
                   .icon = Icon::play,
                   .hint = phrase("tables.sql.run_hint"),
                   .emphasis = Emphasis::primary};
  const Button stop{.id = "sql.stop", .label = phrase("tables.sql.stop"), .icon = Icon::cross};
  const Rect box = foot.take_left(std::max(width_of(canvas, run), width_of(canvas, stop)));
  if (is_busy && press(canvas, box, stop)) {
    runner_.cancel();
    take({.was_stopped = true, .error = say("tables.sql.stopped")});
  }
  if ((!is_busy && press(canvas, box, run)) || entered) ask(scene, text_, true);
  foot.take_left(canvas.u(0.8F));
  canvas.text(foot, is_busy ? say("tables.sql.running") : status(),
              {Face::regular, type::note.size}, canvas.palette().muted);
}

std::optional<std::int64_t> SqlPanel::number_in(std::size_t row, std::string_view column) const {
  for (std::size_t index = 0; index < answer_->columns.size(); ++index) {
    const auto* number = std::get_if<std::int64_t>(&answer_->rows[row][index]);
    if (number != nullptr && scenario::same_name(answer_->columns[index], column)) return *number;
  }
  return std::nullopt;
}

void SqlPanel::draw_answer(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  if (answer_ && !answer_->error.empty()) {
    const float height =
        canvas.height_of(answer_->error, type::control, area.width() - canvas.u(3.4F));
    draw_notice(canvas, area.take_top(height + canvas.u(1.8F)), Icon::warning, answer_->error,
                answer_->was_stopped ? Tone::neutral : Tone::danger);
    return;
  }
  canvas.panel(area, canvas.palette().inset, 0.6F);
  if (!answer_) return;

  // A query can put any number in a column of these names.
  const auto message_of = [&](std::size_t row) {
    const std::int64_t id = number_in(row, "message_id").value_or(0);
    const bool exists = id >= 1 && std::cmp_less_equal(id, scene.topology.messages.size());
    return exists ? scenario::MessageId{static_cast<std::uint32_t>(id)} : scenario::MessageId{};
  };
  const auto record_of = [&](std::size_t row) {
    const std::int64_t id = number_in(row, "record_id").value_or(-1);
    const bool exists = id >= 0 && std::cmp_less_equal(id, scene.timeline.end().value);
    return exists ? sim::RecordId{static_cast<std::uint32_t>(id)} : sim::RecordId{};
  };
  const auto row_at = [&](std::size_t row) {
    const scenario::MessageId message = message_of(row);
    GridRow shown{.is_selected = message && message == scene.session.selected(),
                  .leads_somewhere = message || record_of(row)};
    for (const exports::Cell& cell : answer_->rows[row]) {
      if (std::holds_alternative<std::monostate>(cell)) shown.nulls.push_back(shown.cells.size());
      shown.cells.push_back(exports::text_of(cell));
    }
    return shown;
  };
  grid_.scroll(scene.chrome.scroll);
  const auto clicked =
      grid_.draw(canvas, "sql.answer", area.inset(canvas.u(0.4F), canvas.u(0.3F)),
                 {columns_, answer_->rows.size(), row_at, false, phrase("tables.sql.no_rows")});
  if (!clicked) return;
  const sim::RecordId record = record_of(*clicked);
  scenario::MessageId message = message_of(*clicked);
  if (record) {
    scene.session.transport()->pause_at(scene.timeline[record].time);
    if (!message) message = scene.timeline[record].subject;
  }
  if (message) scene.session.select(message);
}

}  // namespace acklab::gui
