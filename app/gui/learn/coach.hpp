#pragma once

#include "app/gui/learn/coach_parts.hpp"
#include "app/gui/learn/syllabus.hpp"

namespace acklab::gui {

// The panel that leads through a lesson, beside the view in which it plays.
class Coach {
 public:
  Coach(LessonPlayer& player, const Syllabus& syllabus, Wishes& wishes)
      : player_(&player), syllabus_(&syllabus), wishes_(&wishes) {}

  // Enter goes on, Backspace goes back, and a digit picks a choice.
  void obey_keys();
  // Returns the height on the screen at which the step's text stands, for the pointer to leave.
  float draw(const Canvas& canvas, Rect inside);

 private:
  // What the button at the bottom right does.
  struct Lead {
    enum class Act : std::uint8_t { next, play, pause, check, next_lesson, finish };

    Act act{};
    bool enabled = true;

    std::string name() const;
    Icon icon() const;
  };

  Lead lead() const;
  void follow_lead();
  void draw_heading(const Canvas& canvas, Rect& area) const;
  void draw_footer(const Canvas& canvas, Rect& area);
  void add_takeaway(Stack& stack) const;
  void add_story(Stack& stack, float room) const;
  // Returns the height of the step's own text.
  float fill(Stack& stack);

  LessonPlayer* player_;
  const Syllabus* syllabus_;
  Wishes* wishes_;
  std::optional<std::size_t> position_;
  StepNotes notes_;
  float last_height_ = 0;
};

}  // namespace acklab::gui
