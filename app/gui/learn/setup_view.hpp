#pragma once

#include "app/gui/look/canvas.hpp"
#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/session.hpp"

namespace acklab::gui {

// What a prediction is made from: the stage at the cursor, the settings and the faults. It shows
// nothing that comes later, and nothing in it can be changed.
void draw_setup_view(const Canvas& canvas, Session& session, Chrome& chrome, Rect area);

}  // namespace acklab::gui
