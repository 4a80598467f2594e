#pragma once

#include <memory>

#include "app/gui/look/canvas.hpp"
#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/session.hpp"

namespace acklab::gui {

// Takes the whole window, and the keyboard, while `Chrome::is_presenting`.
class PresentView {
 public:
  PresentView();
  PresentView(const PresentView&) = delete;
  PresentView& operator=(const PresentView&) = delete;
  ~PresentView();

  void draw(const Canvas& canvas, Session& session, Chrome& chrome, Rect page);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace acklab::gui
