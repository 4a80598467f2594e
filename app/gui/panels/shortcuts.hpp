#pragma once

#include "app/gui/look/canvas.hpp"
#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/session.hpp"

// One table of keys both works them and lists them.
namespace acklab::gui {

// Who else wants keys: the control that has the focus takes the arrows and Space, and a text field
// nearly all.
enum class Keyboard : std::uint8_t { free, on_controls, typing };

void obey_shortcuts(Session& session, Chrome& chrome, Keyboard keyboard);
// Only those that neither move nor change the run.
void obey_general_shortcuts(Session& session, Chrome& chrome, Keyboard keyboard);
// The theme, the language, and closing the window.
void obey_shortcuts_of_a_talk(Session& session, Chrome& chrome);
void carry_out_shortcut(std::string_view name, Session& session, Chrome& chrome);
// Every session follows at its next update.
void switch_language(Chrome& chrome);
void draw_shortcuts_dialog(const Canvas& canvas, bool& open);

}  // namespace acklab::gui
