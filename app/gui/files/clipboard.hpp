#pragma once

#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/session.hpp"

// A scenario on the clipboard. Each says what it did in a toast, or why not in the session's error.
namespace acklab::gui {

void copy_share_line(Session& session, Chrome& chrome);
// Opens a share line, or a scenario's own text. Neither can read a file of this machine.
void paste_scenario(Session& session, Chrome& chrome);

}  // namespace acklab::gui
