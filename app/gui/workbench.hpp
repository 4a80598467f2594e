#pragma once

#include "app/gui/panels/chrome.hpp"
#include "app/gui/panels/faults_dialog.hpp"
#include "app/gui/panels/library_dialog.hpp"
#include "app/gui/window.hpp"

namespace acklab::gui {

// The whole of the window's content. It needs an ImGui context, but no display.
class Workbench {
 public:
  // Sets up the current context.
  Workbench(Session& session, View view);

  // Builds one frame, from ImGui::NewFrame to ImGui::Render.
  void build_frame(Transcript* transcript = nullptr);

  const Chrome& chrome() const { return chrome_; }

 private:
  void draw_page(const Canvas& canvas);

  Session* session_;
  Fonts fonts_;
  Chrome chrome_;
  LibraryDialog library_;
  FaultsDialog faults_;
};

}  // namespace acklab::gui
