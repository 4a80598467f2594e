#pragma once

#include "app/gui/look/canvas.hpp"
#include "app/gui/session/session.hpp"

namespace acklab::gui {

// The fault plan, and a form that adds to it only what can strike.
class FaultsDialog {
 public:
  void draw(const Canvas& canvas, Session& session, bool& open);

 private:
  // Returns true once it has added a fault.
  bool draw_form(const Canvas& canvas, Session& session, Rect area);
  void draw_fields(const Canvas& canvas, const Comparison& comparison, const FaultMenu& menu,
                   Rect& area);

  FaultChoice choice_;
};

}  // namespace acklab::gui
