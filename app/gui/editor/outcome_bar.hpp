#pragma once

#include "app/gui/look/canvas.hpp"
#include "app/gui/session/session.hpp"

namespace acklab::gui {

// For a dialog that hides the run. Takes a bar off the bottom of the area, with undo and redo, and
// how the explored lane now ends or why the last edit was refused. Returns the `room` units that it
// leaves free at its right.
Rect draw_outcome_bar(const Canvas& canvas, Session& session, Rect& area, float room = 0);

// Takes the two buttons off the right of the row.
void draw_undo_buttons(const Canvas& canvas, Session& session, Rect& row);

}  // namespace acklab::gui
