#pragma once

#include "app/gui/look/canvas.hpp"
#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/session.hpp"

// One table of keys both works them and lists them.
namespace acklab::gui {

void obey_shortcuts(Session& session, Chrome& chrome);
void draw_shortcuts_dialog(const Canvas& canvas, bool& open);

}  // namespace acklab::gui
