#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/gui/stage/scene.hpp"

namespace acklab::gui {

// The least of 1, 2, 5, 10, 20… that is at least `value`.
double round_step(double value);

enum class TimeScale : std::uint8_t { even, folded };  // folded is the scrubber's

// Where instants lie along a chart.
struct TimeAxis {
  const analysis::PlaybackClock* clock = nullptr;
  TimeScale scale{};

  double x_of(sim::Instant instant) const;
  sim::Instant instant_at(double x) const;
  double length() const;
};

// A count is drawn in steps. A duration is a dot for each message.
enum class Quantity : std::uint8_t { count, duration };

// One ImPlot plot of series against time. Clicking or dragging in it moves the cursor.
class Chart {
 public:
  Chart(const TimeAxis& axis, Quantity quantity) : axis_(axis), quantity_(quantity) {}

  // The series must outlive the chart.
  void add(const analysis::Series& series, Tone tone);
  // Needs a current ImPlot context.
  void draw(const Scene& scene, const std::string& id, const Rect& box) const;

 private:
  struct Line {
    std::span<const analysis::Sample> samples;
    Tone tone{};
    std::vector<double> xs;
    std::vector<double> ys;
  };

  void set_up_axes(const Canvas& canvas, float width) const;
  void draw_line(const Scene& scene, const Line& line) const;
  void obey_pointer(const Scene& scene, const std::string& id, const Rect& plot) const;

  TimeAxis axis_;
  Quantity quantity_;
  std::vector<Line> lines_;
  double lowest_ = 1e18;
  double highest_ = 1;
};

}  // namespace acklab::gui
