#pragma once

#include <span>

#include "app/gui/look/canvas.hpp"

namespace acklab::gui {

// Rings every target, and leads an arrow from `from` to the nearest, all within `area`. Call it
// after the rest of the page: it lies over every panel, under every dialog, and takes no input.
void draw_pointer(const Canvas& canvas, const Rect& area, ImVec2 from,
                  std::span<const Rect> targets);

}  // namespace acklab::gui
