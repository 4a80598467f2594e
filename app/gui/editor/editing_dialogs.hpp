#pragma once

#include "app/gui/editor/settings_dialog.hpp"
#include "app/gui/files/file_questions.hpp"
#include "app/gui/panels/faults_dialog.hpp"
#include "app/gui/panels/library_dialog.hpp"

namespace acklab::gui {

// Every dialog that changes, opens or saves a scenario.
class EditingDialogs {
 public:
  void draw(const Canvas& canvas, Session& session, Chrome& chrome);

 private:
  LibraryDialog library_;
  SettingsDialog settings_;
  FaultsDialog faults_;
  FileQuestions questions_;
};

}  // namespace acklab::gui
