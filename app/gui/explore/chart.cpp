#include "app/gui/explore/chart.hpp"

#include <cmath>

#include <implot.h>

#include "app/gui/look/widgets.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/scenario/durations.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using text::arg;

constexpr double micros_per_second = 1e6;
// Durations that span more than this factor go on a logarithmic axis.
constexpr double widest_even_range = 100;
constexpr float tick_size = 0.82F;  // units
constexpr float reach = 1.2F;       // of the pointer, to a dot

constexpr ImPlotFlags plot_flags =
    ImPlotFlags_CanvasOnly | ImPlotFlags_NoInputs | ImPlotFlags_NoFrame;
constexpr ImPlotAxisFlags axis_flags = ImPlotAxisFlags_NoTickMarks | ImPlotAxisFlags_NoHighlight;

ImVec4 colour_of(ImU32 colour) {
  return ImGui::ColorConvertU32ToFloat4(colour);
}

// Like `round_step`, in microseconds, but going by minutes, hours and days.
double round_duration(double micros) {
  for (const double seconds : {86'400, 3600, 60}) {
    const double unit = seconds * micros_per_second;
    if (micros >= unit * 0.55) return round_step(std::max(1.0, micros / unit)) * unit;
  }
  return round_step(std::max(1.0, micros));
}

std::string duration_words(double micros) {
  return micros < 1 ? "0" : scenario::format_duration({std::llround(micros)});
}

struct Ticks {
  std::vector<double> values;
  std::vector<std::string> labels;

  void add(double value, std::string label) {
    values.push_back(value);
    labels.push_back(std::move(label));
  }
  void set_up(ImAxis axis) const {
    std::vector<const char*> pointers;
    pointers.reserve(labels.size());
    for (const std::string& label : labels) pointers.push_back(label.c_str());
    ImPlot::SetupAxisTicks(axis, values.data(), static_cast<int>(values.size()), pointers.data());
  }
};

Ticks time_ticks(const TimeAxis& axis, int most) {
  Ticks ticks;
  const double step =
      axis.scale == TimeScale::folded
          ? axis.length() / most
          : round_duration(axis.length() * micros_per_second / most) / micros_per_second;
  // None stands at the far end, where its label would not fit.
  for (int index = 0; index * step < axis.length() * 0.92; ++index) {
    const auto micros = static_cast<double>(axis.instant_at(index * step).since_start.micros);
    ticks.add(index * step, duration_words(micros < 1e3 ? micros : std::round(micros / 1e3) * 1e3));
  }
  return ticks;
}

void style_plots(const Canvas& canvas) {
  ImPlotStyle& style = ImPlot::GetStyle();
  style.PlotPadding = ImVec2(0.1F, 0.3F) * canvas.u(1);
  style.LabelPadding = ImVec2(0.4F, 0.15F) * canvas.u(1);
  style.PlotMinSize = {1, 1};
  style.PlotBorderSize = 0;
  style.Colors[ImPlotCol_PlotBg] = colour_of(canvas.palette().inset);
  style.Colors[ImPlotCol_AxisText] = colour_of(canvas.palette().muted);
  style.Colors[ImPlotCol_AxisGrid] = colour_of(canvas.palette().border);
  style.MinorAlpha = 1;
}

}  // namespace

double round_step(double value) {
  const double power = std::pow(10, std::floor(std::log10(value)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= value) return factor * power;
  }
  return 10 * power;
}

double TimeAxis::x_of(sim::Instant instant) const {
  if (scale == TimeScale::folded) return clock->position_of(instant).count();
  return static_cast<double>(instant.since_start.micros) / micros_per_second;
}

sim::Instant TimeAxis::instant_at(double x) const {
  if (scale == TimeScale::folded) return clock->instant_at(PlayTime{x});
  return {{std::llround(std::clamp(x, 0.0, length()) * micros_per_second)}};
}

double TimeAxis::length() const {
  return std::max(x_of(clock->end()), 1e-3);
}

void Chart::add(const analysis::Series& series, Tone tone) {
  Line& line = lines_.emplace_back(series, tone);
  for (const analysis::Sample& sample : series) {
    line.xs.push_back(axis_.x_of(sample.time));
    line.ys.push_back(static_cast<double>(sample.value));
    lowest_ = std::min(lowest_, line.ys.back());
    highest_ = std::max(highest_, line.ys.back());
  }
  if (quantity_ == Quantity::duration || series.empty()) return;
  line.xs.push_back(axis_.length());
  line.ys.push_back(line.ys.back());
}

void Chart::set_up_axes(const Canvas& canvas, float width) const {
  ImPlot::SetupAxes(nullptr, nullptr, axis_flags, axis_flags);
  ImPlot::SetupAxisLimits(ImAxis_X1, axis_.length() * -0.02, axis_.length() * 1.02,
                          ImPlotCond_Always);
  time_ticks(axis_, std::max(2, static_cast<int>(width / canvas.u(6)))).set_up(ImAxis_X1);

  Ticks ticks;
  const bool is_duration = quantity_ == Quantity::duration;
  if (is_duration && lowest_ > 0 && highest_ > lowest_ * widest_even_range) {
    const double bottom = std::pow(10, std::floor(std::log10(lowest_)));
    const double top = round_duration(highest_);
    for (const double value : {bottom, round_duration(std::sqrt(bottom * top)), top}) {
      ticks.add(value, duration_words(value));
    }
    ImPlot::SetupAxisScale(ImAxis_Y1, ImPlotScale_Log10);
    ImPlot::SetupAxisLimits(ImAxis_Y1, bottom / 2, top * 2, ImPlotCond_Always);
  } else {
    const double step =
        is_duration ? round_duration(highest_ / 3) : round_step(std::max(1.0, highest_ / 3));
    for (int index = 0; (index - 1) * step < highest_; ++index) {
      const double value = index * step;
      ticks.add(value, is_duration ? duration_words(value) : number_words(std::llround(value)));
    }
    const double top = ticks.values.back();
    ImPlot::SetupAxisLimits(ImAxis_Y1, top * -0.06, top * 1.08, ImPlotCond_Always);
  }
  ticks.set_up(ImAxis_Y1);
}

void Chart::draw_line(const Scene& scene, const Line& line) const {
  const Canvas& canvas = scene.canvas;
  const ImVec4 colour = colour_of(canvas.strong(line.tone));
  const auto count = static_cast<int>(line.xs.size());
  ImGui::PushID(&line);
  if (quantity_ == Quantity::duration) {
    ImPlot::SetNextMarkerStyle(ImPlotMarker_Circle, canvas.u(count > 40 ? 0.16F : 0.28F), colour, 0,
                               colour);
    ImPlot::PlotScatter("##dots", line.xs.data(), line.ys.data(), count);
  } else {
    // A second line is thinner, so that it shows where it lies on the first.
    const bool is_first = &line == &lines_.front();
    ImPlot::SetNextLineStyle(colour, std::max(1.0F, canvas.u(is_first ? 0.16F : 0.08F)));
    ImPlot::SetNextFillStyle(colour, 0.12F);
    ImPlot::PlotStairs("##steps", line.xs.data(), line.ys.data(), count,
                       is_first ? ImPlotStairsFlags_Shaded : ImPlotStairsFlags_None);
  }
  ImGui::PopID();
}

void Chart::obey_pointer(const Scene& scene, const std::string& id, const Rect& plot) const {
  const Canvas& canvas = scene.canvas;
  const Line& line = lines_.front();
  const ImVec2 pointer = ImGui::GetMousePos();
  const analysis::Sample* nearest = nullptr;
  float least = canvas.u(reach);
  const bool is_pointed_at = ImGui::IsMouseHoveringRect(plot.min(), plot.max());
  for (std::size_t index = 0; quantity_ == Quantity::duration && index < line.xs.size(); ++index) {
    const bool is_selected = line.samples[index].message == scene.session.selected();
    if (!is_selected && !is_pointed_at) continue;
    const ImVec2 dot = ImPlot::PlotToPixels(line.xs[index], line.ys[index]);
    if (is_selected) {
      canvas.outline(Rect::around(dot, ImVec2(1.1F, 1.1F) * canvas.u(1)), canvas.palette().ink,
                     0.55F, 0.12F);
    }
    if (const float distance = std::hypot(dot.x - pointer.x, dot.y - pointer.y); distance < least) {
      least = distance;
      nearest = &line.samples[index];
    }
  }

  const Touch state = touch(canvas, id, plot);
  if (!state.hovered && !state.held) return;
  const sim::Instant time =
      nearest != nullptr ? nearest->time : axis_.instant_at(ImPlot::PixelsToPlot(pointer).x);
  canvas.hint(nearest == nullptr
                  ? clock_words(time)
                  : text::say("explore.plot.dot", arg("message", nearest->message.value),
                              arg("latency", scenario::format_duration({nearest->value}))));
  if (!state.held) return;
  scene.session.transport()->pause_at(time);
  if (nearest != nullptr) scene.session.select(nearest->message);
}

void Chart::draw(const Scene& scene, const std::string& id, const Rect& box) const {
  const Canvas& canvas = scene.canvas;
  if (box.height() < canvas.u(3) || box.width() < canvas.u(8)) return;
  style_plots(canvas);
  ImGui::PushFont(nullptr, std::round(canvas.u(tick_size) * line_in_ems));
  ImGui::SetCursorScreenPos(box.min());
  if (ImPlot::BeginPlot(("##" + id).c_str(), box.size(), plot_flags)) {
    set_up_axes(canvas, box.width());
    for (const Line& line : lines_) draw_line(scene, line);
    const Rect plot = Rect::at(ImPlot::GetPlotPos(), ImPlot::GetPlotSize());
    // What is still to come is veiled.
    const float x = ImPlot::PlotToPixels(axis_.x_of(scene.now), 1).x;
    canvas.fill({x, plot.top, plot.right, plot.bottom}, faded(canvas.palette().inset, 0.55F), 0);
    canvas.line({x, plot.top}, {x, plot.bottom}, canvas.palette().ink, 0.08F);
    ImGui::PushFont(nullptr, std::round(canvas.u(type::body.size) * line_in_ems));
    obey_pointer(scene, id, plot);
    ImGui::PopFont();
    ImPlot::EndPlot();
  }
  ImGui::PopFont();
}

}  // namespace acklab::gui
