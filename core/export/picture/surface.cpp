#include "core/export/picture/surface.hpp"

#include <algorithm>
#include <cmath>

namespace acklab::exports {

float distance(Point from, Point to) {
  return std::hypot(to.x - from.x, to.y - from.y);
}

std::vector<std::pair<Point, Point>> dashes_of(Point from, Point to, const Pen& pen) {
  const float length = distance(from, to);
  if (length == 0) return {};
  if (pen.dash == 0) return {{from, to}};
  const Point along = (to - from) * (1 / length);
  const float period = pen.dash + pen.gap();
  std::vector<std::pair<Point, Point>> dashes;
  for (int count = 0; static_cast<float>(count) * period < length - 0.5F; ++count) {
    const float start = static_cast<float>(count) * period;
    dashes.emplace_back(from + along * start, from + along * std::min(start + pen.dash, length));
  }
  return dashes;
}

}  // namespace acklab::exports
