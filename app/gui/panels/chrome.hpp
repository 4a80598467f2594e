#pragma once

#include "app/gui/look/theme.hpp"

namespace acklab::gui {

// The state of the window itself, as opposed to the session's: none of it is undone or saved.
struct Chrome {
  Theme theme = Theme::light;
  bool library_open = false;
  bool faults_open = false;
  bool shortcuts_open = false;
  int scroll = 0;  // steps down that the keyboard has asked for, until the view takes them

  void switch_theme() { theme = theme == Theme::light ? Theme::dark : Theme::light; }
};

}  // namespace acklab::gui
