#pragma once

#include "app/gui/look/canvas.hpp"
#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/session.hpp"

namespace acklab::gui {

// A card for each lane, all at one cursor. They shrink a little to fit, and then scroll.
void draw_compare_view(const Canvas& canvas, Session& session, Chrome& chrome, const Rect& area);

}  // namespace acklab::gui
