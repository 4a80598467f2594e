#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/gui/look/canvas.hpp"
#include "core/analysis/sweep/statistics.hpp"

namespace acklab::gui {

// A lane has a colour and a shape of its own, by its position.
ImU32 lane_colour(const Canvas& canvas, std::size_t lane);
void draw_lane_mark(const Canvas& canvas, std::size_t lane, ImVec2 centre);

struct RateLine {
  std::string name;
  std::vector<analysis::sweep::Estimate> shares;  // one at each rate
};

// Shares against the rate of a fault, with a whisker for each interval. The rates ascend from 0.
// Lines are set a little apart, since several often lie on zero.
void draw_rate_chart(const Canvas& canvas, Rect box, std::span<const double> rates,
                     std::span<const RateLine> lines, double highest, std::string_view rate_words);

}  // namespace acklab::gui
