#pragma once

#include "app/gui/look/canvas.hpp"
#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/session.hpp"

namespace acklab::gui {

inline constexpr float top_bar_height = 3.6F;  // units

// The scenario's title, the views, and what belongs to no one view.
void draw_top_bar(const Canvas& canvas, Session& session, Chrome& chrome, const Rect& area);
// Takes the button that switches the language off the right of the row.
void draw_language_button(const Canvas& canvas, Chrome& chrome, Rect& row);

}  // namespace acklab::gui
