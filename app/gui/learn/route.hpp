#pragma once

#include <array>
#include <span>
#include <vector>

#include "app/gui/look/rect.hpp"

// The ways that an arrow can take from the coach to a ring on the stage.
namespace acklab::gui {

struct Route {
  std::array<ImVec2, 4> curve;  // a Bézier's points; the last is the base of the head
  ImVec2 tip;

  // How much of its length lies over these boxes, in hundredths.
  int crossing(std::span<const Rect> boxes) const;
};

// The plainest first. `unit` is the canvas's, in pixels.
std::vector<Route> routes_to(const Rect& ring, ImVec2 from, float unit);

}  // namespace acklab::gui
