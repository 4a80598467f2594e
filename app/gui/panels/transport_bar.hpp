#pragma once

#include "app/gui/look/canvas.hpp"
#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/session.hpp"

namespace acklab::gui {

inline constexpr float transport_bar_height = 5.2F;  // units

// Play, step and jump; the clock; the scrubber; the speed; the zoom.
void draw_transport_bar(const Canvas& canvas, Session& session, Chrome& chrome, const Rect& area);

}  // namespace acklab::gui
