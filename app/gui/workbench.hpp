#pragma once

#include "app/gui/break_it/break_it_view.hpp"
#include "app/gui/editor/editing_dialogs.hpp"
#include "app/gui/explore/explore_view.hpp"
#include "app/gui/explore/hand_menu.hpp"
#include "app/gui/files/export_dialog.hpp"
#include "app/gui/learn/learn_view.hpp"
#include "app/gui/panels/chrome.hpp"
#include "app/gui/present/present_view.hpp"
#include "app/gui/window.hpp"

namespace acklab::gui {

// The whole of the window's content. It needs an ImGui context, but no display.
class Workbench {
 public:
  // Sets up the current context. Throws scenario::BadInput for a lesson or a challenge that there
  // is not.
  Workbench(Session& session, View view, CourseOptions course = {});

  // Updates the user's session, and a lesson's.
  void pass(PlayTime elapsed);

  // Builds one frame, from ImGui::NewFrame to ImGui::Render.
  void build_frame(Transcript* transcript = nullptr);

  // For the desktop's requests. Each asks first if work would be lost.
  void ask_to_close();
  void ask_to_open(const std::string& path);

  // Would the next frame differ from the last, even with no input?
  bool is_in_motion() const;

  Chrome& chrome() { return chrome_; }
  const Chrome& chrome() const { return chrome_; }
  const LearnView& learn() const { return learn_; }
  Session& shown() const { return learn_.session(); }

 private:
  void obey_keys();
  bool is_veiled() const;
  void draw_page(const Canvas& canvas, const Transcript* drawn);
  void draw_run(const Canvas& canvas, Rect area);
  void draw_view(const Canvas& canvas, Rect area);
  void draw_dialogs(const Canvas& canvas);

  Session* users_;
  Fonts fonts_;
  Chrome chrome_;
  bool is_tabbing_ = false;  // from a press of Tab until Escape or a click
  bool starts_tabbing_ = false;
  ExploreView explore_;
  BreakItView break_it_;
  LearnView learn_;
  PresentView present_;
  HandMenu hand_menu_;
  EditingDialogs editing_;
  ExportDialog export_;
};

}  // namespace acklab::gui
