#pragma once

#include "app/gui/look/canvas.hpp"
#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/session.hpp"

namespace acklab::gui {

inline constexpr float settings_panel_width = 17.6F;  // units

// Explore's left column, as a card that fills the area: the explored lane's main settings, and its
// faults and actions.
void draw_settings_panel(const Canvas& canvas, Session& session, Chrome& chrome, const Rect& area);

}  // namespace acklab::gui
