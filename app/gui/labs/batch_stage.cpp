#include <algorithm>

#include "app/gui/labs/lab_stages.hpp"
#include "app/gui/look/widgets.hpp"
#include "app/gui/stage/shelf.hpp"
#include "app/gui/stage/stations.hpp"
#include "app/gui/stage/veil.hpp"
#include "app/gui/words/lab_words.hpp"
#include "core/analysis/words.hpp"

// The orchestrator, its workers, and the source and result tables as a reader sees them.
namespace acklab::gui {
namespace {

using analysis::number_words;
using scenario::Date;
using text::arg;
using text::say;

// In units.
constexpr float table_line_height = 1.3F;
constexpr Type table_cell_type{Face::regular, 0.92F};
constexpr Type table_tag_type{Face::bold, 0.78F};
constexpr std::size_t most_workers_shown = 3;
constexpr std::size_t most_rows_looked_at = 200;

struct Line {
  Date date;
  std::string id;
  std::string product;
  std::string amount;
  Sign sign;
  bool is_absent = false;
  float freshness = 0;
  std::int64_t times = 1;
};

void draw_line(const Scene& scene, const std::string& id, Rect row, const Line& line,
               float id_width) {
  const Canvas& canvas = scene.canvas;
  const bool is_lit = !line.sign.words.empty();
  const Rect band = row.inset(-canvas.u(0.4F), canvas.u(0.05F));
  if (line.is_absent) {
    canvas.outline(band, canvas.strong(line.sign.tone), 0.3F, 0.07F, Stroke::dashed);
  } else if (is_lit || line.freshness > 0) {
    canvas.fill(
        band, is_lit ? canvas.tint(line.sign.tone) : faded(canvas.tint(Tone::good), line.freshness),
        0.3F);
  }
  if (touch_by_pointer(canvas, id, band).clicked) scene.session.select(line.date);
  if (line.date && line.date == scene.session.selected()) {
    canvas.fill(Rect(band).take_left(canvas.u(0.18F)), canvas.strong(Tone::accent), 0.09F);
  }
  const ImU32 ink = is_lit ? canvas.strong(line.sign.tone) : canvas.palette().ink;
  canvas.text(row.take_left(id_width), line.id, table_cell_type,
              is_lit ? ink : canvas.palette().muted);
  canvas.text(row.take_left(canvas.u(5.8F)), line.date ? scenario::spell_date(line.date) : "",
              table_cell_type, ink);
  canvas.text(row.take_right(canvas.width_of(line.amount, table_cell_type) + canvas.u(0.5F)),
              line.amount, table_cell_type, ink, Align::right);
  if (is_lit) {
    const float width =
        width_of(canvas, line.sign.icon, line.sign.words, table_tag_type) + canvas.u(0.3F);
    const Rect tag = line.product.empty() ? row : row.take_right(width);
    // Without room for its word, its shape still tells it.
    icon_and_text(canvas, tag, line.sign.icon, tag.width() >= width - 1 ? line.sign.words : "",
                  table_tag_type, ink, Align::left);
  }
  if (row.width() > canvas.u(4.5F)) canvas.text(row, line.product, table_cell_type, ink);
}

std::size_t lines_that_fit(const Canvas& canvas, const Rect& area) {
  return static_cast<std::size_t>(std::max(area.height() - canvas.u(0.25F), 0.0F) /
                                  canvas.u(table_line_height));
}

// Those that fit, around the first that is out of the ordinary, and then a count of the rest.
void draw_lines(const Scene& scene, const std::string& id, Rect area, std::span<const Line> lines,
                std::size_t unseen) {
  const Canvas& canvas = scene.canvas;
  const std::size_t fit = lines_that_fit(canvas, area);
  if (fit == 0) return;
  const std::size_t shown =
      lines.size() + unseen <= fit ? lines.size() : std::min(lines.size(), fit - 1);
  const auto notable = std::ranges::find_if(
      lines, [](const Line& line) { return !line.sign.words.empty() || line.freshness > 0; });
  const std::size_t wanted =
      notable == lines.end() ? 0 : static_cast<std::size_t>(notable - lines.begin());
  const std::size_t first = std::min(wanted - std::min(wanted, shown / 2), lines.size() - shown);
  float id_width = 0;
  for (const Line& line : lines.subspan(first, shown)) {
    if (!line.id.empty())
      id_width = std::max(id_width, canvas.width_of(line.id, table_cell_type) + canvas.u(0.6F));
  }
  for (std::size_t index = first; index < first + shown; ++index) {
    draw_line(scene, id + "." + std::to_string(index), area.take_top(canvas.u(table_line_height)),
              lines[index], id_width);
  }
  if (const std::size_t more = lines.size() + unseen - shown; more > 0) {
    canvas.text(area.take_top(canvas.u(table_line_height)),
                say("batch.stage.more", arg("count", analysis::count_words(more))), table_cell_type,
                canvas.palette().muted);
  }
}

void draw_orders(const Scene& scene, const Rect& box) {
  const std::vector<scenario::Order>& all = scene.lane.run.batch->settings.orders->rows;
  const auto arrived = std::ranges::subrange(
      all.begin(), std::ranges::upper_bound(all, scene.now, {}, &scenario::Order::arrives));
  const auto looked_at = std::span(arrived).last(std::min(arrived.size(), most_rows_looked_at));
  std::vector<Line> lines;
  for (const scenario::Order& order : looked_at) {
    lines.push_back(
        {order.date, std::to_string(order.id), order.product, number_words(order.revenue()),
         order.arrives == sim::Instant{} ? Sign{}
                                         : Sign{say("batch.stage.late"), Icon::late, Tone::late}});
  }
  draw_lines(scene, "order", draw_box(scene, box, "orders"), lines, arrived.size() - lines.size());
}

std::vector<Line> result_lines(const Scene& scene) {
  const analysis::BatchRun& batch = *scene.lane.run.batch;
  std::vector<std::size_t> rows = batch.rows.newest(scene.cursor, most_rows_looked_at);
  std::ranges::stable_sort(rows, {}, [&](std::size_t index) {
    return std::tie(batch.rows[index].date, batch.rows[index].product);
  });
  const bool has_ended = scene.cursor == scene.timeline.end();
  std::vector<Line> lines;
  for (const std::size_t index : rows) {
    const analysis::ResultRow& row = batch.rows[index];
    const analysis::DateStanding& standing = batch.dates.at(row.date).at(scene.cursor);
    Line line{.date = row.date,
              .product = row.product,
              .amount = number_words(row.revenue),
              .freshness = scene.freshness(row.commit, PlayTime{1.5})};
    if (standing.extra_rows > 0 && !lines.empty() && lines.back().date == row.date &&
        lines.back().product == row.product) {
      line.sign = sign_of(analysis::AnomalyKind::duplicate);
    } else if (standing.is_short && has_ended) {
      line.sign = {say("batch.stage.short"), Icon::lost, Tone::danger};
    }
    lines.push_back(std::move(line));
  }
  return lines;
}

void add_absent_dates(const Scene& scene, std::vector<Line>& lines) {
  const bool has_ended = scene.cursor == scene.timeline.end();
  for (const auto& [date, history] : scene.lane.run.batch->dates) {
    const analysis::DateStanding& standing = history.at(scene.cursor);
    const auto place = std::ranges::lower_bound(lines, date, {}, &Line::date);
    if ((!standing.is_hole && !(has_ended && standing.is_short)) ||
        (place != lines.end() && place->date == date))
      continue;
    lines.insert(place, {.date = date,
                         .sign = {say("batch.stage.missing"), Icon::lost, Tone::danger},
                         .is_absent = true});
    if (lines.size() > 2 * most_rows_looked_at) return;
  }
}

// Equal rows become one, with their number.
void stack_repeats(std::vector<Line>& lines) {
  std::vector<Line> stacked;
  for (Line& line : lines) {
    if (stacked.empty() || line.sign.tone != Tone::duplicate ||
        stacked.back().amount != line.amount) {
      stacked.push_back(std::move(line));
      continue;
    }
    stacked.back().sign = line.sign;
    stacked.back().sign.words = say("batch.stage.times", arg("count", ++stacked.back().times));
  }
  lines = std::move(stacked);
}

// Whether some transaction has changed rows that readers do not see yet.
bool has_uncommitted_work(const Scene& scene) {
  using batch::Event;
  for (sim::RecordId id = scene.cursor; id.value > 0; --id.value) {
    const sim::Code kind = scene.timeline[id].kind;
    if (kind == Event::committed || kind == Event::rolled_back || kind == Event::source_read)
      return false;
    if (kind == Event::rows_deleted || kind == Event::rows_written) return true;
  }
  return false;
}

// Those that get a try in some lane.
std::vector<sim::NodeId> workers_shown(const Scene& scene) {
  std::vector<sim::NodeId> workers = scene.topology.cast.nodes_of(scenario::Role::job);
  sim::NodeId last = workers.front();
  for (const analysis::TrySpan& span : scene.lane.run.batch->tries)
    last = std::max(last, span.worker);
  std::erase_if(workers, [&](sim::NodeId worker) { return worker > last; });
  return workers;
}

}  // namespace

void draw_result_table(const Scene& scene, const Rect& box) {
  const Canvas& canvas = scene.canvas;
  if (scene.chrome.hides_results) {
    return draw_veiled_box(scene, box, std::string(batch::result_table));
  }
  const bool is_open = has_uncommitted_work(scene);
  const Rect inside =
      draw_box(scene, box, std::string(batch::result_table),
               text::phrase(is_open ? "batch.stage.uncommitted" : "batch.stage.as_read"),
               Icon::none, is_open ? Tone::accent : Tone::neutral);
  if (is_open) canvas.outline(box, canvas.strong(Tone::accent), 0.6F, 0.08F, Stroke::dashed);
  std::vector<Line> lines = result_lines(scene);
  const std::size_t unseen = scene.lane.run.batch->rows.alive_at(scene.cursor) - lines.size();
  if (unseen == 0) add_absent_dates(scene, lines);
  if (lines.size() > lines_that_fit(canvas, inside)) stack_repeats(lines);
  if (lines.empty())
    canvas.text(inside, text::phrase("batch.stage.empty"), table_cell_type, canvas.palette().muted,
                Align::centre);
  draw_lines(scene, "result", inside, lines, unseen);
}

void draw_batch_stage(const Scene& scene, const Rect& area) {
  const Canvas& canvas = scene.canvas;
  const float spare = std::max(area.width() - canvas.u(data_stage_width(scene.lane)), 0.0F);
  const bool by_product = scene.lane.run.batch->settings.job.groups_by_product();
  Rect rest = area;
  const Rect first = rest.take_left(canvas.u(8) + spare * 0.08F).with_height(canvas.u(4.6F));
  rest.take_left(canvas.u(4.6F) + spare * 0.12F);
  Rect column = rest.take_left(canvas.u(9) + spare * 0.1F);
  const Rect gap = rest.take_left(canvas.u(2) + spare * 0.05F);
  const Rect result = rest.take_right(canvas.u(by_product ? 22.2F : 16.2F) + spare * 0.2F);
  rest.take_right(canvas.u(0.5F));

  ImGui::PushID(scene.lane.lane.name.c_str());
  draw_orders(scene, rest);
  draw_result_table(scene, result);
  const sim::NodeId orchestrator =
      scene.topology.cast.nodes_of(scenario::Role::orchestrator).front();
  draw_station(scene, {{orchestrator}, first});
  const std::vector<sim::NodeId> workers = workers_shown(scene);
  const std::size_t count = workers.size() > most_workers_shown ? 1 : workers.size();
  const float pitch =
      std::min(canvas.u(5.1F), (column.height() + canvas.u(0.5F)) / static_cast<float>(count));
  if (count == workers.size())
    column = column.with_height(pitch * static_cast<float>(count) - canvas.u(0.5F));
  for (std::size_t index = 0; index < count; ++index) {
    const bool is_crowd = count < workers.size();
    const Rect box = is_crowd ? column : column.take_top(pitch).take_top(pitch - canvas.u(0.5F));
    draw_station(scene, {is_crowd ? workers : std::vector{workers[index]}, box});
    const float y = box.centre().y;
    canvas.arrow({gap.left + canvas.u(0.15F), y}, {gap.right - canvas.u(0.15F), y},
                 canvas.palette().wire, Stroke::solid);
    const float reach = first.height() / 2 - canvas.u(0.9F);
    draw_link(scene, orchestrator, workers[index],
              {first.right, std::clamp(y, first.centre().y - reach, first.centre().y + reach)},
              {box.left, y});
  }
  ImGui::PopID();
}

}  // namespace acklab::gui
