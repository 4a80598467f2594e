#include "app/gui/explore/plots.hpp"

#include <array>

#include <implot.h>

#include "app/gui/look/widgets.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/scenario/durations.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using scenario::GroupId;
using text::arg;
using text::phrase;
using text::say;

constexpr auto chart_names = std::to_array<const char*>({"lag", "latency", "duplicates", "rows"});

// A run that is mostly waiting would squeeze all that happens into a few pixels.
TimeScale scale_for(const analysis::PlaybackClock& clock) {
  sim::Duration idle;
  for (const analysis::Fold& fold : clock.folds()) idle = idle + (fold.until - fold.from);
  return idle * 4 > clock.end().since_start * 3 ? TimeScale::folded : TimeScale::even;
}

// In the order of `chart_names`.
std::vector<Chart> charts_of(const analysis::Trends& trends, const TimeAxis& axis) {
  std::vector<Chart> charts;
  charts.emplace_back(axis, Quantity::count).add(trends.lag, Tone::accent);
  charts.emplace_back(axis, Quantity::duration).add(trends.latency, Tone::accent);
  charts.emplace_back(axis, Quantity::count).add(trends.duplicates, Tone::duplicate);
  charts.emplace_back(axis, Quantity::count).add(trends.rows, Tone::good);
  if (!trends.dedup_rows.empty()) charts.back().add(trends.dedup_rows, Tone::late);
  return charts;
}

// The figures at the right of a chart's title, which are also its legend.
void draw_figures(const Scene& scene, Rect row, GroupId group, std::string_view name) {
  const Canvas& canvas = scene.canvas;
  const auto show = [&](const std::string& words, Tone tone) {
    row.right = canvas.text(row, words, type::note, canvas.strong(tone), Align::right).left -
                canvas.u(0.8F);
  };
  const analysis::GroupReport& report = scene.lane.run.report.groups[group.value];
  if (name == "lag") {
    show(say("explore.plot.peak", arg("count", count_words(report.peak_lag))), Tone::accent);
  } else if (name == "latency" && report.latency_p50) {
    show(latency_words(report), Tone::accent);
  } else if (name == "duplicates") {
    const std::size_t count = scene.timeline[group].tally.at(scene.cursor).duplicates;
    show(say("explore.plot.so_far", arg("count", count_words(count))), Tone::duplicate);
  } else if (name == "rows") {
    const messaging::GroupLayout& layout = scene.topology[group];
    if (layout.dedup_table) {
      const std::size_t ids = scene.timeline[layout.dedup_table].copies.alive_at(scene.cursor);
      show(say("explore.plot.ids", arg("count", count_words(ids))), Tone::late);
    }
    show(say("explore.plot.in_table", arg("table", scene.topology[layout.table].name),
             arg("count", count_words(scene.timeline[group].rows.alive_at(scene.cursor)))),
         Tone::good);
  }
}

void draw_cell(const Scene& scene, Rect cell, GroupId group, const std::string& name,
               const Chart& chart) {
  const Canvas& canvas = scene.canvas;
  Rect title = cell.take_top(canvas.u(1.7F));
  const Rect words = canvas.text(title, phrase("explore.plot." + name + ".name"),
                                 {Face::bold, 1.0F}, canvas.palette().ink);
  if (is_hovered(words)) canvas.hint(phrase("explore.plot." + name + ".hint"));
  title.left = words.right + canvas.u(0.8F);
  draw_figures(scene, title, group, name);
  chart.draw(scene, "plot." + name, cell);
}

}  // namespace

void Plots::draw_controls(const Scene& scene, Rect& area) {
  const Canvas& canvas = scene.canvas;
  const auto& groups = scene.lane.run.report.groups;
  const bool has_folds = !scene.session.comparison()->clock.folds().empty();
  if (!has_folds && groups.size() == 1) return;
  Rect row = area.take_bottom(canvas.u(2.0F));
  area.take_bottom(canvas.u(0.2F));
  if (has_folds) {
    const std::array labels{say("explore.plot.even"), say("explore.plot.folded")};
    const auto scale = static_cast<std::size_t>(scale_.value_or(usual_scale_));
    if (const auto clicked =
            segments(canvas, "plots.time", row.take_right(canvas.u(17)), labels, scale)) {
      scale_ = static_cast<TimeScale>(*clicked);
      trends_ = nullptr;
    }
  }
  if (groups.size() == 1) return;
  const std::size_t shown = group_.value_or(groups.size() - 1);
  if (const auto picked =
          dropdown(canvas, "plots.group", row.take_left(canvas.u(14)), groups[shown].name,
                   groups.size(), shown, [&](std::size_t index) { return groups[index].name; })) {
    group_ = picked;
  }
}

void Plots::draw(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  if (!context_) context_ = {ImPlot::CreateContext(), ImPlot::DestroyContext};
  ImPlot::SetCurrentContext(context_.get());
  if (comparison_.lock().get() != scene.session.comparison()) {
    comparison_ = scene.session.share_explored();
    usual_scale_ = scale_for(scene.session.comparison()->clock);
    trends_ = nullptr;
  }
  if (group_ >= scene.topology.groups.size()) group_.reset();
  draw_controls(scene, area);

  const auto group = GroupId::at(group_.value_or(scene.topology.groups.size() - 1));
  if (trends_ != &scene.timeline.trends[group.value]) {
    trends_ = &scene.timeline.trends[group.value];
    charts_ =
        charts_of(*trends_, {&scene.session.comparison()->clock, scale_.value_or(usual_scale_)});
  }

  const ImVec2 gap = ImVec2(1.6F, 0.3F) * canvas.u(1);
  const ImVec2 size = (area.size() - gap) / 2;
  // The plots of a column line up, however wide their labels are.
  for (const std::size_t column : {0U, 1U}) {
    if (!ImPlot::BeginAlignedPlots(chart_names.at(column))) continue;
    Rect cell = Rect::at(area.min(), size).moved(column == 0 ? 0 : size.x + gap.x, 0);
    for (const std::size_t index : {column, column + 2}) {
      draw_cell(scene, cell, group, chart_names.at(index), charts_[index]);
      cell = cell.moved(0, size.y + gap.y);
    }
    ImPlot::EndAlignedPlots();
  }
}

}  // namespace acklab::gui
