#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/export/picture/look.hpp"

namespace acklab::exports {

// In pixels, with y going down.
struct Point {
  float x = 0;
  float y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point point, float factor) { return {point.x * factor, point.y * factor}; }
};

struct Box {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;

  float width() const { return right - left; }
  float height() const { return bottom - top; }
  Point centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
  Box inset(float x, float y) const { return {left + x, top + y, right - x, bottom - y}; }
  // About the same centre, and no wider than it was.
  Box narrowed_to(float new_width) const {
    return new_width < width() ? inset((width() - new_width) / 2, 0) : *this;
  }
};

struct Font {
  Face face{};
  float em = 0;
};

enum class Anchor : std::uint8_t { left, centre };

struct Pen {
  Colour colour = 0;
  float thickness = 1;
  float dash = 0;  // the length of one; 0 for a solid line

  float gap() const { return dash * 0.7F; }
};

float distance(Point from, Point to);
// The pieces of a line that the pen is down for.
std::vector<std::pair<Point, Point>> dashes_of(Point from, Point to, const Pen& pen);

// Something to draw on: the window, an SVG file or a bitmap.
class Surface {
 public:
  Surface() = default;
  Surface(const Surface&) = delete;
  Surface& operator=(const Surface&) = delete;
  virtual ~Surface() = default;

  virtual float width_of(std::string_view text, Font font) const = 0;
  // One line, centred in the box's height, and shortened if it is too wide.
  virtual void text(const Box& box, std::string_view text, Font font, Colour colour,
                    Anchor anchor) = 0;
  virtual void fill(const Box& box, Colour colour, float radius) = 0;
  virtual void polygon(std::span<const Point> clockwise, Colour colour) = 0;
  virtual void stroke(std::span<const Point> path, const Pen& pen) = 0;

  void line(Point from, Point to, const Pen& pen) {
    stroke(std::initializer_list<Point>{from, to}, pen);
  }
};

}  // namespace acklab::exports
