#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "app/gui/explore/chart.hpp"

struct ImPlotContext;

namespace acklab::gui {

// Lag, latency, duplicates and table growth for one consumer group, on the run's one cursor.
class Plots {
 public:
  void draw(const Scene& scene, Rect area);

 private:
  void draw_controls(const Scene& scene, Rect& area);

  std::shared_ptr<ImPlotContext> context_;
  std::optional<std::size_t> group_;  // unless chosen, the last
  std::optional<TimeScale> scale_;    // unless chosen, whichever suits the run

  // What the charts were made from.
  std::weak_ptr<const Comparison> comparison_;
  const analysis::Trends* trends_ = nullptr;
  TimeScale usual_scale_{};
  std::vector<Chart> charts_;
};

}  // namespace acklab::gui
