#include "app/gui/editor/editing_dialogs.hpp"

#include "app/gui/editor/text_dialog.hpp"

namespace acklab::gui {

void EditingDialogs::draw(const Canvas& canvas, Session& session, Chrome& chrome) {
  library_.draw(canvas, session, chrome.library_open);
  if (session.comparison() != nullptr) {
    settings_.draw(canvas, session, chrome);
    faults_.draw(canvas, session, chrome.faults_open);
    draw_text_dialog(canvas, session, chrome.text_open);
  }
  questions_.draw(canvas, session);
}

}  // namespace acklab::gui
