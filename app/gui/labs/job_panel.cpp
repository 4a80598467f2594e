#include "app/gui/labs/job_panel.hpp"

#include <algorithm>

#include "app/gui/labs/rows_panel.hpp"
#include "app/gui/look/fields.hpp"
#include "app/gui/look/widgets.hpp"
#include "core/analysis/batch/batch_lab.hpp"
#include "core/batch/script.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::gui {

void JobPanel::draw_editor(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  const scenario::JobSettings& job = scene.lane.lane.scenario.batch.job;
  if (std::string sql = batch::sql_of(job); sql != running_) typed_ = running_ = std::move(sql);

  Rect foot = area.take_bottom(canvas.u(control_height));
  area.take_bottom(canvas.u(0.45F));
  const Typing typing = sql_field(canvas, "job.sql", area, typed_);
  const bool is_new = typed_ != running_;
  const bool pressed = press_at_right(canvas, foot,
                                      {.id = "job.run",
                                       .label = text::phrase("batch.job.run"),
                                       .hint = text::phrase("batch.job.run_hint"),
                                       .emphasis = is_new ? Emphasis::primary : Emphasis::outlined,
                                       .enabled = is_new});
  const auto run = [this](Session& session) { session.set({"job.sql=" + typed_}); };
  if (is_new && (pressed || typing.entered)) run(scene.session);
  if (is_new && typing.active) scene.chrome.apply_typing = run;
  if (!job.sql.empty() && press_at_right(canvas, foot,
                                         {.id = "job.built_in",
                                          .label = text::phrase("batch.job.built_in"),
                                          .hint = text::phrase("batch.job.built_in_hint")})) {
    scene.session.set({"job.sql="});
  }
  if (job.sql.empty())
    canvas.text(foot, text::phrase("batch.job.invitation"), {Face::regular, 0.9F},
                canvas.palette().muted);
}

void JobPanel::draw_verdict(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  const batch::Pool& pool = scene.lane.run.batch->pool;
  const std::vector<batch::Rerun::Difference>& differences = pool.rerun.differences;
  const std::string words = scenario::join(analysis::rerun_sentences(pool.rerun), " ");
  const float height =
      canvas.height_of(words, type::label, area.width() - canvas.u(4.5F)) + canvas.u(1.2F);
  draw_notice(canvas, area.take_top(height),
              pool.rerun.is_idempotent() ? Icon::tick : Icon::warning, words,
              pool.rerun.is_idempotent() ? Tone::good : Tone::duplicate);
  if (differences.empty()) return;
  area.take_top(canvas.u(0.4F));

  // One table's rows share a heading.
  const batch::RowImage& sample = differences.front().row;
  const auto same_table = std::ranges::partition_point(
      differences, [&](const auto& other) { return other.row.shape == sample.shape; });
  std::vector<GridColumn> columns = columns_of(pool[sample.shape], sample);
  columns.insert(columns.begin(), {text::say("batch.job.copies"), Align::left, true});
  const auto row_at = [&](std::size_t index) {
    const auto& [row, once, twice] = differences[index];
    GridRow shown{.cells = cells_of(row), .leads_somewhere = false};
    shown.cells.insert(shown.cells.begin(), text::say("batch.job.change", text::arg("once", once),
                                                      text::arg("twice", twice)));
    return shown;
  };
  grid_.scroll(scene.chrome.take_scroll());
  grid_.draw(canvas, "differences", area,
             {columns, static_cast<std::size_t>(same_table - differences.begin()), row_at});
}

void JobPanel::draw(const Scene& scene, Rect area) {
  const Rect editor = area.take_left(area.width() * 0.47F);
  area.take_left(scene.canvas.u(0.9F));
  draw_editor(scene, editor);
  draw_verdict(scene, area);
}

}  // namespace acklab::gui
