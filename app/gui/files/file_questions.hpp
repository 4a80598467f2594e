#pragma once

#include "app/gui/files/file_browser.hpp"
#include "app/gui/session/session.hpp"

namespace acklab::gui {

// Asks what ScenarioFiles needs to know before it saves, opens or closes.
class FileQuestions {
 public:
  void draw(const Canvas& canvas, Session& session);

 private:
  void draw_save_as(const Canvas& canvas, Session& session);

  FileDialog save_as_;
};

// Takes a bar off the top of the area while the file on disk and unsaved work disagree.
void draw_clash(const Canvas& canvas, Session& session, Rect& area);

}  // namespace acklab::gui
