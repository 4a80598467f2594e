#include "app/gui/labs/cost_panel.hpp"

#include <algorithm>

#include "app/gui/labs/plain_table.hpp"
#include "app/gui/look/fields.hpp"
#include "app/gui/look/widgets.hpp"
#include "core/analysis/lake/file_words.hpp"

namespace acklab::gui {

void draw_cost_panel(const Scene& scene, const Rect& box) {
  const Canvas& canvas = scene.canvas;
  const std::vector<analysis::CostRow> counted =
      analysis::counted_costs(*scene.lane.run.lake, scene.cursor);
  const std::vector<analysis::CostRow> projected =
      analysis::projected_costs(scene.lane.study.projections);
  const auto lines = static_cast<float>(counted.size() + projected.size() + 2);
  const float fixed = canvas.u(2 * 1.7F + 0.5F);
  const float pitch = std::clamp((box.height() - fixed) / lines, canvas.u(1.3F), canvas.u(1.9F));
  const ScrollArea scroll("cost", box, fixed + lines * pitch - 1);
  Rect area = scroll.content();
  PlainTable table(canvas, area, {0.3F, 0.12F, 0.14F, 0.14F, 0.17F, 0.13F}, pitch);
  draw_caption(canvas, area, text::phrase("lake.cost.heading"));
  table.heading({"what", "files", "bytes", "list_calls", "footer_reads", "tasks"});
  for (const analysis::CostRow& row : counted) table.row(analysis::cost_cells(row));
  area.take_top(canvas.u(0.5F));
  draw_caption(canvas, area, text::phrase("lake.cost.projection"));
  for (const analysis::CostRow& row : projected) table.row(analysis::cost_cells(row));
  canvas.text(area.take_top(pitch), text::phrase("lake.cost.method"), {Face::regular, 0.85F},
              canvas.palette().muted);
}

}  // namespace acklab::gui
