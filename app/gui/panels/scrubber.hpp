#pragma once

#include "app/gui/look/canvas.hpp"
#include "app/gui/session/session.hpp"

namespace acklab::gui {

// The run from end to end, in play time: faults and harm above the track, folded waits below it.
void draw_scrubber(const Canvas& canvas, Session& session, const Rect& area);

}  // namespace acklab::gui
