#pragma once

#include <memory>

#include "app/gui/learn/course_options.hpp"
#include "app/gui/look/canvas.hpp"
#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/session.hpp"

namespace acklab::gui {

class LessonPlayer;

// The course in the window: its front page, and the lesson or challenge that is docked beside the
// other views. Nothing of the course is read until it is first wanted.
class LearnView {
 public:
  // Throws scenario::BadInput if the options name a lesson or a challenge that there is not.
  LearnView(Session& users, CourseOptions options);
  LearnView(const LearnView&) = delete;
  LearnView& operator=(const LearnView&) = delete;
  ~LearnView();

  // Call it before each frame. It alone changes which session is on show.
  void update(Chrome& chrome);
  bool is_in_motion() const;

  Session& session() const;      // the lesson's, if there is one, and otherwise the user's
  LessonPlayer* lesson() const;  // null if there is none
  bool has_dock() const;

  void obey_keys(Chrome& chrome);
  void draw_front_page(const Canvas& canvas, const Chrome& chrome, const Rect& area);
  void draw_lesson_bar(const Canvas& canvas, Chrome& chrome, const Rect& area);
  // Call it after the view, whose `drawn` anchors it points at.
  void draw_dock(const Canvas& canvas, Chrome& chrome, const Rect& area, const Transcript& drawn);
  void draw_dialogs(const Canvas& canvas);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace acklab::gui
