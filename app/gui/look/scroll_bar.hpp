#pragma once

#include <string>

#include "app/gui/look/canvas.hpp"

namespace acklab::gui {

// For content that is too long for ImGui's scrolling, which counts pixels in a float. It lies along
// the track's longer side. `first`, `shown` and `total` are in any one unit; it returns `first`.
double scroll_bar(const Canvas& canvas, const std::string& id, const Rect& track, double first,
                  double shown, double total);

// The same for a list that moves by whole items.
void list_scroll_bar(const Canvas& canvas, const std::string& id, const Rect& track,
                     std::size_t shown, std::size_t count, double& first);

}  // namespace acklab::gui
