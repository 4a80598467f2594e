#include "app/gui/labs/query_panel.hpp"

#include <algorithm>

#include "app/gui/labs/plain_table.hpp"
#include "app/gui/look/fields.hpp"
#include "app/gui/look/widgets.hpp"
#include "core/analysis/lake/file_words.hpp"
#include "core/analysis/words.hpp"

namespace acklab::gui {
namespace {

// A cell for each row group: filled if it is read, and hollow if it is skipped.
void draw_groups(const Canvas& canvas, const Rect& strip, const lake::Scan& scan) {
  constexpr std::size_t most_cells = 400;
  const std::size_t stride = scan.skipped.size() / most_cells + 1;
  const float pitch = strip.width() * static_cast<float>(stride) /
                      static_cast<float>(std::max<std::size_t>(scan.skipped.size(), 1));
  const float gap = pitch > 4 ? std::min(canvas.u(0.14F), pitch / 4) : 0;
  Rect rest = strip;
  for (std::size_t group = 0; group < scan.skipped.size(); group += stride) {
    const Rect cell = rest.take_left(pitch).take_left(pitch - gap);
    const bool is_skipped = scan.skipped[group];
    canvas.fill(cell, is_skipped ? canvas.tint(Tone::neutral) : canvas.strong(Tone::accent),
                gap > 0 ? 0.12F : 0);
    if (is_skipped && gap > 0) canvas.outline(cell, canvas.palette().border, 0.12F, 0);
  }
}

void draw_study(const Scene& scene, Rect& area, float pitch) {
  const Canvas& canvas = scene.canvas;
  draw_caption(canvas, area, analysis::study_words(scene.lane.lane.scenario.lake));
  PlainTable table(canvas, area, {0.12F, 0.1F, 0.28F, 0.11F, 0.28F, 0.11F}, pitch);
  table.heading({"rows_per_group", "footer", "unsorted", "bytes_read", "sorted", "bytes_read"});
  for (const auto& [size, unsorted, sorted] : scene.lane.study.layouts) {
    const std::vector<Rect> cells = table.row(
        std::array{analysis::number_words(size), analysis::bytes_words(sorted.footer_bytes),
                   analysis::skipped_words(unsorted), analysis::bytes_words(unsorted.bytes_read),
                   analysis::skipped_words(sorted), analysis::bytes_words(sorted.bytes_read)});
    for (auto [cell, scan] : {std::pair(cells[2], &unsorted), std::pair(cells[4], &sorted)}) {
      cell.take_right(canvas.u(4.8F));
      cell.take_left(canvas.u(1));
      draw_groups(canvas, cell.with_height(canvas.u(0.85F)), *scan);
    }
  }
}

}  // namespace

void QueryPanel::draw(const Scene& scene, const Rect& box) {
  const Canvas& canvas = scene.canvas;
  const analysis::LakeRun& lake = *scene.lane.run.lake;
  const sim::RecordId since = lake.table().at(scene.cursor).since;
  if (const auto explored = scene.session.share_explored();
      scanned_.lock() != explored || since_ != since) {
    scanned_ = explored;
    since_ = since;
    scan_ = lake::scan(lake.parquet_at(scene.cursor), lake.settings.query);
  }
  const auto lines = static_cast<float>(scene.lane.study.layouts.size() + 1);
  const float fixed = canvas.u(control_height + 1.6F + 0.5F + 1.7F);
  const float pitch = std::clamp((box.height() - fixed) / lines, canvas.u(1.3F), canvas.u(1.9F));
  const ScrollArea scroll("query", box, fixed + lines * pitch - 1);
  Rect area = scroll.content();

  Rect row = area.take_top(canvas.u(control_height));
  canvas.text(row.take_left(canvas.u(3.8F)), "WHERE", type::code, canvas.palette().muted);
  if (const auto typed = value_field(canvas, "query.where", row.take_left(canvas.u(14)),
                                     lake.settings.query.text)) {
    scene.session.set({"query.where=" + *typed});
  }
  row.take_left(canvas.u(1));
  draw_groups(canvas, row.with_height(canvas.u(1.5F)), scan_);
  canvas.text(area.take_top(canvas.u(1.6F)),
              text::say("lake.query.at_cursor",
                        text::arg("summary", analysis::scan_words(scan_, lake.settings.query))),
              {Face::regular, 0.92F}, canvas.palette().ink);
  area.take_top(canvas.u(0.5F));
  draw_study(scene, area, pitch);
}

}  // namespace acklab::gui
