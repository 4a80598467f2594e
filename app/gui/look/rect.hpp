#pragma once

#include <algorithm>

#include <imgui.h>

namespace acklab::gui {

// In pixels. Layouts are made by taking strips off the sides of one.
struct Rect {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;

  static Rect at(ImVec2 corner, ImVec2 size) {
    return {corner.x, corner.y, corner.x + size.x, corner.y + size.y};
  }
  static Rect around(ImVec2 centre, ImVec2 size) { return at(centre - size / 2, size); }

  float width() const { return right - left; }
  float height() const { return bottom - top; }
  ImVec2 min() const { return {left, top}; }
  ImVec2 max() const { return {right, bottom}; }
  ImVec2 size() const { return {width(), height()}; }
  ImVec2 centre() const { return {(left + right) / 2, (top + bottom) / 2}; }

  bool overlaps(const Rect& other) const {
    return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
  }

  Rect inset(float x, float y) const { return {left + x, top + y, right - x, bottom - y}; }
  Rect moved(float x, float y) const { return {left + x, top + y, right + x, bottom + y}; }
  Rect with_height(float height) const { return around(centre(), {width(), height}); }
  Rect across(const Rect& columns) const { return {columns.left, top, columns.right, bottom}; }

  Rect within(const Rect& bounds) const {
    return {std::max(left, bounds.left), std::max(top, bounds.top), std::min(right, bounds.right),
            std::min(bottom, bounds.bottom)};
  }

  Rect take_left(float amount) {
    const float edge = left;
    left = std::min(left + amount, right);
    return {edge, top, left, bottom};
  }
  Rect take_right(float amount) {
    const float edge = right;
    right = std::max(right - amount, left);
    return {right, top, edge, bottom};
  }
  Rect take_top(float amount) {
    const float edge = top;
    top = std::min(top + amount, bottom);
    return {left, edge, right, top};
  }
  Rect take_bottom(float amount) {
    const float edge = bottom;
    bottom = std::max(bottom - amount, top);
    return {left, bottom, right, edge};
  }
};

}  // namespace acklab::gui
