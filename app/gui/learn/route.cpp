#include "app/gui/learn/route.hpp"

#include <algorithm>
#include <cmath>

namespace acklab::gui {
namespace {

// In units.
constexpr float head_length = 0.85F;
constexpr std::array detours{0.0F, 2.0F, -2.0F, 4.0F, -4.0F, 7.0F, -7.0F, 10.0F, -10.0F};

struct Landing {
  ImVec2 tip;
  ImVec2 heading;
};

// From above or below first, since what stands beside a target is usually its label.
std::vector<Landing> landings_on(const Rect& ring, ImVec2 from, float unit) {
  const float corner = std::min(ring.height() / 2, 1.2F * unit);
  const Landing side{{ring.left, std::clamp(from.y, ring.top + corner, ring.bottom - corner + 1)},
                     {1, 0}};
  if (ring.left - from.x <= 3 * unit) return {side};
  const float x = ring.left + std::min(ring.width() / 2, 4 * unit);
  const Landing top{{x, ring.top}, {0, 1}};
  const Landing bottom{{x, ring.bottom}, {0, -1}};
  if (from.y < ring.top - (2.5F * unit)) return {top, side};
  if (from.y > ring.bottom + (2.5F * unit)) return {bottom, side};
  return {side, top, bottom};
}

Route route_by(const Landing& landing, ImVec2 from, float unit, float detour) {
  const ImVec2 base = landing.tip - landing.heading * (head_length * unit);
  const ImVec2 way = base - from;
  const bool is_level = landing.heading.x != 0;
  const float run_in =
      is_level ? std::abs(way.x) * 0.6F : std::max(way.y * landing.heading.y * 0.6F, 1.5F * unit);
  const ImVec2 leaves = from + ImVec2(std::abs(way.x) * (detour == 0 ? 0.6F : 0.25F), detour);
  // A detour to the side that it lands from makes the whole curve rounder.
  const float swing = std::max(-detour * landing.heading.y, 0.0F);
  return {{from, leaves, base - landing.heading * (run_in + swing), base}, landing.tip};
}

}  // namespace

int Route::crossing(std::span<const Rect> boxes) const {
  int count = 0;
  for (int part = 0; part < 100; ++part) {
    const float t = static_cast<float>(part) / 99;
    const float s = 1 - t;
    const ImVec2 point = curve[0] * (s * s * s) + curve[1] * (3 * s * s * t) +
                         curve[2] * (3 * s * t * t) + curve[3] * (t * t * t);
    const Rect dot = Rect::around(point, {2, 2});
    if (std::ranges::any_of(boxes, [&](const Rect& box) { return box.overlaps(dot); })) ++count;
  }
  return count;
}

std::vector<Route> routes_to(const Rect& ring, ImVec2 from, float unit) {
  std::vector<Route> routes;
  for (const float detour : detours) {
    for (const Landing& landing : landings_on(ring, from, unit)) {
      routes.push_back(route_by(landing, from, unit, detour * unit));
    }
  }
  return routes;
}

}  // namespace acklab::gui
