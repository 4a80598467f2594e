#include "app/gui/break_it/rate_chart.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "app/gui/explore/chart.hpp"
#include "core/analysis/sweep/figures.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using analysis::sweep::percent_words;

struct LaneStyle {
  Tone tone;
  int corners;
  float turn;    // of the first corner, in half circles
  float radius;  // units
};

// The colours of harm come last, since here they would not mean it.
constexpr auto lane_styles = std::to_array<LaneStyle>({{Tone::late, 3, -0.5F, 0.46F},
                                                       {Tone::accent, 16, 0, 0.34F},
                                                       {Tone::good, 4, 0.25F, 0.42F},
                                                       {Tone::neutral, 4, 0, 0.44F},
                                                       {Tone::duplicate, 3, 0.5F, 0.46F},
                                                       {Tone::danger, 5, -0.5F, 0.4F}});

constexpr Type axis_type{Face::regular, 0.85F};
// Where nothing goes wrong, the whiskers alone must not fill the chart.
constexpr double least_top = 0.1;

// From rates and shares to pixels.
struct ChartFrame {
  Rect plot;
  double last_rate;
  double top;
  float dodge;  // between lines
  std::size_t lines;

  float x_of(double rate) const {
    return plot.left + plot.width() * static_cast<float>(rate / last_rate);
  }
  float y_of(double share) const {
    return plot.bottom - plot.height() * static_cast<float>(std::min(share / top, 1.0));
  }
  ImVec2 at(std::size_t line, double rate, double share) const {
    return {x_of(rate) + dodge * (static_cast<float>(line) - static_cast<float>(lines - 1) / 2),
            y_of(share)};
  }
};

void draw_rate_line(const Canvas& canvas, const ChartFrame& frame, std::span<const double> rates,
                    const RateLine& line, std::size_t lane) {
  const ImU32 colour = lane_colour(canvas, lane);
  const ImVec2 cap{canvas.u(0.2F), 0};
  for (std::size_t index = 0; index < rates.size(); ++index) {
    const auto& [value, low, high] = line.shares[index];
    const ImVec2 foot = frame.at(lane, rates[index], low);
    const ImVec2 head = frame.at(lane, rates[index], high);
    canvas.line(foot, head, colour, 0.07F);
    for (const ImVec2 end : {foot, head}) canvas.line(end - cap, end + cap, colour, 0.07F);
    if (index == 0) continue;
    canvas.line(frame.at(lane, rates[index - 1], line.shares[index - 1].value),
                frame.at(lane, rates[index], value), colour, 0.13F);
  }
}

void hint_at_rate(const Canvas& canvas, double rate, std::size_t index,
                  std::span<const RateLine> lines) {
  std::string words = text::say("break_it.sweep.at_rate", text::arg("rate", percent_words(rate)));
  for (const RateLine& line : lines) {
    words += '\n' + text::say("break_it.sweep.figure", text::arg("lane", line.name),
                              text::arg("figure", share_words(line.shares[index])));
  }
  canvas.hint(words);
}

}  // namespace

ImU32 lane_colour(const Canvas& canvas, std::size_t lane) {
  return canvas.strong(lane_styles.at(lane).tone);
}

void draw_lane_mark(const Canvas& canvas, std::size_t lane, ImVec2 centre) {
  const LaneStyle& style = lane_styles.at(lane);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  centre = {std::round(centre.x) + 0.5F, std::round(centre.y) + 0.5F};
  for (int corner = 0; corner < style.corners; ++corner) {
    const float angle =
        std::numbers::pi_v<float> *
        (style.turn + 2 * static_cast<float>(corner) / static_cast<float>(style.corners));
    list.PathLineTo(centre + ImVec2(std::cos(angle), std::sin(angle)) * canvas.u(style.radius));
  }
  list.PathFillConvex(lane_colour(canvas, lane));
}

void draw_rate_chart(const Canvas& canvas, Rect box, std::span<const double> rates,
                     std::span<const RateLine> lines, double highest, std::string_view rate_words) {
  const Palette& palette = canvas.palette();
  highest = std::max(highest, least_top);
  const double step = round_step(highest / 5);
  const auto steps = static_cast<int>(std::ceil(highest / step));
  const Rect title = box.take_bottom(canvas.u(1.3F)).take_top(canvas.u(1));
  const Rect foot = box.take_bottom(canvas.u(1.5F));
  const Rect side =
      box.take_left(canvas.width_of(percent_words(steps * step), axis_type) + canvas.u(0.6F));
  canvas.text(title.across(box), rate_words, axis_type, palette.muted, Align::centre);
  canvas.fill(box, palette.inset, 0.5F);
  const auto count = static_cast<float>(lines.size());
  const float dodge = canvas.u(std::min(0.75F, 2.4F / count));
  const ChartFrame frame{box.inset(canvas.u(0.7F) + dodge * count / 2, canvas.u(0.8F)),
                         rates.back(), steps * step, dodge, lines.size()};

  for (int tick = 0; tick <= steps; ++tick) {
    const float y = frame.y_of(tick * step);
    canvas.line({box.left, y}, {box.right, y}, palette.border, 0);
    if (tick % 2 == 1 && frame.y_of(0) - frame.y_of(step) < canvas.u(1.2F)) continue;
    canvas.text({side.left, y - canvas.u(0.6F), side.right - canvas.u(0.4F), y + canvas.u(0.6F)},
                percent_words(tick * step), axis_type, palette.muted, Align::right);
  }
  for (std::size_t lane = 0; lane < lines.size(); ++lane) {
    draw_rate_line(canvas, frame, rates, lines[lane], lane);
  }
  const float reach = (frame.x_of(rates[1]) - frame.x_of(0)) / 2;
  for (std::size_t index = 0; index < rates.size(); ++index) {
    const float x = frame.x_of(rates[index]);
    const Rect column{x - reach, box.top, x + reach, box.bottom};
    canvas.text(foot.across(column), percent_words(rates[index]), axis_type, palette.muted,
                Align::centre);
    for (std::size_t lane = 0; lane < lines.size(); ++lane) {
      draw_lane_mark(canvas, lane, frame.at(lane, rates[index], lines[lane].shares[index].value));
    }
    if (is_hovered(column)) hint_at_rate(canvas, rates[index], index, lines);
  }
}

}  // namespace acklab::gui
