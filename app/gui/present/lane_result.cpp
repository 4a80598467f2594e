#include "app/gui/present/lane_result.hpp"

#include "app/gui/look/widgets.hpp"
#include "app/gui/present/large_type.hpp"
#include "app/gui/words/lab_words.hpp"
#include "core/scenario/durations.hpp"

namespace acklab::gui {
namespace {

using text::arg;
using text::say;

constexpr std::size_t most_findings_presented = 2;
constexpr Type result_figure_type{Face::bold, 4.4F};
constexpr Type result_of_type{Face::regular, 1.5F};
constexpr Type result_finding_type{Face::bold, 1.7F};

struct LaneResult {
  std::string figure;
  std::string of;
  std::vector<Finding> findings;
};

LaneResult result_at(const Scene& scene, analysis::Cursor cursor) {
  const LaneRun& lane = scene.lane;
  if (lane.lab() != scenario::Lab::messaging) {
    Score score = score_of(lane, cursor);
    return {number_words(score.figure), std::move(score.of), std::move(score.findings)};
  }
  const scenario::GroupId group = lane.last_group();
  const analysis::GroupReport& report = lane.run.report.last_group();
  LaneResult result{number_words(scene.timeline[group].tally.at(cursor).total),
                    say("window.verdict.of", arg("amount", number_words(report.expected_total))),
                    verdict_of(lane, group, cursor)};
  if (cursor != scene.timeline.end()) return result;
  if (std::string ending = ending_of(lane.run.report); !ending.empty()) {
    result.findings.push_back({std::move(ending), Tone::danger});
  } else if (report.latency_p50 && scene.session.comparison()->differs_only_in_latency()) {
    result.findings.push_back({latency_words(report)});
  }
  return result;
}

LaneResult result_to_show(const Scene& scene) {
  if (scene.chrome.hides_results) return {"?", result_at(scene, scene.timeline.end()).of};
  LaneResult result = result_at(scene, scene.cursor);
  result.findings.resize(std::min(result.findings.size(), most_findings_presented));
  return result;
}

// Takes its room off the left of the row.
void draw_result_figure(const Scene& scene, const LaneResult& result, Rect& row) {
  const Canvas& canvas = scene.canvas;
  const Palette& palette = canvas.palette();
  ImU32 ink = result.findings.empty() ? palette.ink : canvas.strong(result.findings.front().tone);
  if (scene.chrome.hides_results) ink = palette.wire;
  Type type = result_figure_type;
  type.size = std::min(type.size, row.height() / canvas.u(1.05F));
  type = fitted_to_line(canvas, result.figure, type, row.width());
  row.left = canvas.text(row, result.figure, type, ink).right + canvas.u(0.8F);
}

void draw_result_line(const Canvas& canvas, const Rect& line, const Finding& finding, Type type) {
  const Icon icon = finding.tone == Tone::good ? Icon::tick : Icon::none;
  type.size = std::min(type.size, line.height() / canvas.u(1.2F));
  type =
      fitted_to_line(canvas, finding.words, type, line.width() - width_of(canvas, icon, {}, type));
  icon_and_text(canvas, line, icon, finding.words, type, canvas.strong(finding.tone), Align::left);
}

}  // namespace

void draw_result_column(const Scene& scene, Rect box) {
  const Canvas& canvas = scene.canvas;
  const LaneResult result = result_to_show(scene);
  // What it should have been stands beside a short figure, and under a long one.
  const float of_width = canvas.width_of(result.of, result_of_type);
  const bool is_beside =
      canvas.width_of(result.figure, result_figure_type) + of_width + canvas.u(1) < box.width();
  const auto lines = static_cast<float>(result.findings.size() + (is_beside ? 0 : 1));
  const float line = std::min(canvas.u(2.2F), box.height() / (lines + 2.2F));
  box = box.with_height(line * (lines + 2.2F));
  Rect top = box.take_top(line * 2.2F);
  draw_result_figure(scene, result, top);
  const Rect of = is_beside ? top.moved(0, line * 0.35F).with_height(line) : box.take_top(line);
  draw_result_line(canvas, of, {result.of}, result_of_type);
  for (const Finding& finding : result.findings) {
    draw_result_line(canvas, box.take_top(line), finding, result_finding_type);
  }
}

void draw_result_row(const Scene& scene, Rect row) {
  const Canvas& canvas = scene.canvas;
  const LaneResult result = result_to_show(scene);
  Rect figure = Rect(row).take_left(row.width() * 0.42F);
  draw_result_figure(scene, result, figure);
  row.left = figure.left;
  if (result.findings.empty()) return draw_result_line(canvas, row, {result.of}, result_of_type);
  const float line = row.height() / static_cast<float>(result.findings.size());
  for (const Finding& finding : result.findings) {
    draw_result_line(canvas, row.take_top(line), finding, result_finding_type);
  }
}

}  // namespace acklab::gui
