#pragma once

#include "app/gui/look/canvas.hpp"
#include "app/gui/session/session.hpp"

namespace acklab::gui {

// The scenario's text, to read and to edit. What is typed is applied on request and on closing; if
// it does not load, it is still here the next time.
void draw_text_dialog(const Canvas& canvas, Session& session, bool& open);

}  // namespace acklab::gui
