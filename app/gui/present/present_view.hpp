#pragma once

#include "app/gui/look/canvas.hpp"
#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/session.hpp"

namespace acklab::gui {

// Takes the whole window, and the keyboard, while `Chrome::is_presenting`.
class PresentView {
 public:
  void draw(const Canvas& canvas, Session& session, Chrome& chrome, Rect page);
};

}  // namespace acklab::gui
