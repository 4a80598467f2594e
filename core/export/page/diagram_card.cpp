#include <cmath>
#include <set>

#include <fmt/format.h>

#include "core/analysis/sequence/captions.hpp"
#include "core/analysis/words.hpp"
#include "core/export/export.hpp"
#include "core/export/heading.hpp"
#include "core/export/page/sections.hpp"
#include "core/export/page/stage.hpp"
#include "core/export/picture/diagram.hpp"
#include "core/export/web/paint.hpp"

namespace acklab::exports {
namespace {

constexpr float diagram_em = 14;

Html picture_of(std::string_view selector, const Html& content, float width, float height) {
  return element(
      selector, content,
      {{"viewBox", fmt::format("0 0 {:.0f} {:.0f}", width, height)}, {"aria-hidden", "true"}});
}

Html legend_of(const Layout& layout) {
  std::set<Mark> marks;
  for (const Row& row : layout.rows) marks.insert(layout.item_of(row).mark);
  marks.erase(Mark::none);
  Html legend;
  for (const Mark mark : marks) legend += html_of(Sign{meaning_of(mark), mark, tone_of(mark)});
  return element("p.legend", legend);
}

Html drawing_of(Film& film, const Layout& layout) {
  PageSurface surface;
  Viewport view{.layout = &layout,
                .em = diagram_em,
                .gutter = gutter_for(layout, surface, diagram_em),
                .column_width = std::ceil(fitting_column_width(layout, surface, diagram_em))};
  const float width =
      std::ceil(view.gutter + view.column_width * static_cast<float>(layout.columns.size()));
  const float height = std::ceil(view.y_of(layout.height));
  view.box = {0, 0, width, height};

  const DiagramPainter painter(surface, view, PageSurface::palette());
  painter.paint_heads(0);
  const Html heads = picture_of("svg.heads", surface.take(), width, heads_height * diagram_em);
  painter.paint_columns();
  painter.paint_clock();
  const Html rows = picture_of("svg.rows", surface.take() + element("rect.future"), width, height);

  std::vector<int> depths;
  for (const sim::Instant beat : film.beats()) {
    const std::size_t begun = layout.rows_begun_by(beat);
    const Row* last = begun == 0 ? nullptr : &layout.rows[begun - 1];
    depths.push_back(static_cast<int>(
        last == nullptr ? 0 : view.y_of(last->top + layout.shape_of(*last).height)));
  }
  return element("div.scroller.diagram",
                 element("div", heads + rows, {{"style", fmt::format("--width:{:.0f}px", width)}}),
                 {{"data-depths", std::to_string(film.add_depths(std::move(depths)))},
                  {"tabindex", "0"},
                  {"role", "img"},
                  {"aria-label", text::say("page.diagram.label")}});
}

}  // namespace

Html diagram_card(Film& film, const PlayedLane& lane, const analysis::sequence::Filter& filter) {
  const analysis::sequence::Sequence sequence =
      analysis::sequence::sequence_of(lane.lane.scenario, lane.run);
  Layout layout = lay_out(sequence, filter);
  if (layout.rows.size() > most_rows_drawn) {
    analysis::sequence::Filter first_part = filter;
    first_part.to = {layout.time_of(layout.rows[most_rows_drawn]).since_start - sim::Duration{1}};
    layout = lay_out(sequence, first_part);
  }
  const Heading heading = heading_of(layout, {}, {});
  Html card = element("header", element("h3", text::say("page.diagram.heading")) +
                                    element("span.aside", heading.conditions));
  if (layout.rows.empty() || layout.columns.size() > most_lifelines_drawn) {
    card += element("p.quiet",
                    text::say(layout.rows.empty() ? "page.diagram.empty" : "page.diagram.too_wide",
                              text::arg("limit", most_lifelines_drawn)));
  } else {
    card += drawing_of(film, layout) + legend_of(layout);
  }
  return element("section.card.sequence",
                 card + element("p.quiet", heading.faults) + element("p.quiet", heading.footer));
}

}  // namespace acklab::exports
