#include "app/gui/labs/rows_panel.hpp"

#include <algorithm>

#include "app/gui/look/widgets.hpp"
#include "core/analysis/batch/batch_run.hpp"

namespace acklab::gui {

std::vector<GridColumn> columns_of(const batch::TableShape& shape, const batch::RowImage& sample) {
  std::vector<GridColumn> columns;
  columns.reserve(sample.cells.size());
  for (const store::Cell& cell : sample.cells) {
    columns.push_back({shape.columns[columns.size()],
                       std::holds_alternative<std::string>(cell) ? Align::left : Align::right});
  }
  return columns;
}

std::vector<std::string> cells_of(const batch::RowImage& row) {
  std::vector<std::string> cells;
  std::ranges::transform(row.cells, std::back_inserter(cells), store::text_of);
  return cells;
}

void RowsPanel::draw_source(const Scene& scene, const Rect& area) {
  const scenario::Orders& orders = *scene.lane.run.batch->settings.orders;
  std::vector<GridColumn> columns{
      {"id"}, {"date", Align::left}, {"product", Align::left}, {"qty"}, {"price"}};
  for (const std::string& name : orders.other_columns) columns.push_back({name, Align::left});
  const auto row_at = [&](std::size_t index) {
    const scenario::Order& order = orders.rows[index];
    GridRow row{.cells = {std::to_string(order.id), scenario::spell_date(order.date), order.product,
                          std::to_string(order.qty), std::to_string(order.price)},
                .is_selected = order.date == scene.session.selected()};
    row.cells.insert(row.cells.end(), order.others.begin(), order.others.end());
    if (order.arrives != sim::Instant{})
      row.sign = {text::say("batch.stage.late"), Icon::late, Tone::late};
    return row;
  };
  const auto arrived =
      std::ranges::upper_bound(orders.rows, scene.now, {}, &scenario::Order::arrives) -
      orders.rows.begin();
  if (const auto clicked = grids_[0].draw(scene.canvas, "orders", area,
                                          {columns, static_cast<std::size_t>(arrived), row_at, true,
                                           text::phrase("batch.stage.empty")})) {
    scene.session.select(orders.rows[*clicked].date);
  }
}

void RowsPanel::draw_result(const Scene& scene, const Rect& area) {
  const analysis::BatchRun& batch = *scene.lane.run.batch;
  const auto key_of = [&](std::size_t index) {
    return std::tie(batch.rows[index].date, batch.rows[index].product);
  };
  const std::pair changes(batch.rows.begun_by(scene.cursor), batch.rows.alive_at(scene.cursor));
  if (const auto explored = scene.session.share_explored();
      listed_.lock() != explored || changes_ != changes) {
    listed_ = explored;
    changes_ = changes;
    rows_ = batch.rows.oldest(scene.cursor, batch.rows.size());
    std::ranges::stable_sort(rows_, {}, key_of);
  }
  if (rows_.empty()) {
    scene.canvas.text(area, text::phrase("batch.stage.empty"), type::body,
                      scene.canvas.palette().muted, Align::centre);
    return;
  }
  const batch::RowImage& sample = batch.pool[batch.rows[rows_.front()].image];
  const std::vector<GridColumn> columns = columns_of(batch.pool[sample.shape], sample);
  const auto row_at = [&](std::size_t position) {
    const analysis::ResultRow& own = batch.rows[rows_[position]];
    GridRow row{.cells = cells_of(batch.pool[own.image]),
                .is_selected = own.date && own.date == scene.session.selected()};
    row.cells.resize(columns.size());
    if (position > 0 && key_of(rows_[position - 1]) == key_of(rows_[position]) &&
        batch.dates.at(own.date).at(scene.cursor).extra_rows > 0) {
      row.sign = sign_of(analysis::AnomalyKind::duplicate);
    }
    return row;
  };
  if (const auto clicked =
          grids_[1].draw(scene.canvas, "result", area, {columns, rows_.size(), row_at, true})) {
    scene.session.select(batch.rows[rows_[*clicked]].date);
  }
}

void RowsPanel::draw(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  const std::array<std::string, 2> labels{"orders", std::string(batch::result_table)};
  page_ = segments(canvas, "rows.page",
                   area.take_top(canvas.u(control_height)).take_left(canvas.u(19)), labels, page_)
              .value_or(page_);
  area.take_top(canvas.u(0.45F));
  grids_.at(page_).scroll(scene.chrome.take_scroll());
  if (page_ == 0) return draw_source(scene, area);
  draw_result(scene, area);
}

}  // namespace acklab::gui
