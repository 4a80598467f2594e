#pragma once

#include "app/gui/look/canvas.hpp"
#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/session.hpp"

// Each takes the height that its text needs off the top of `area`.
namespace acklab::gui {

// What happens in the scenario, and the controls that change it.
void draw_story_bar(const Canvas& canvas, Session& session, Chrome& chrome, Rect& area);
// Why the last change did not take, if it did not.
void draw_error(const Canvas& canvas, Session& session, Rect& area);

}  // namespace acklab::gui
