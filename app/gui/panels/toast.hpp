#pragma once

#include "app/gui/look/canvas.hpp"
#include "app/gui/panels/chrome.hpp"

namespace acklab::gui {

// Shows `Chrome::toast` over the page. Call it once in a frame, before anything that may set it.
void draw_toast(const Canvas& canvas, Chrome& chrome);

}  // namespace acklab::gui
