#pragma once

#include <string>

#include "app/gui/learn/lesson_player.hpp"
#include "app/gui/learn/stack.hpp"

// What the coach puts under a step's text, by what the step awaits.
namespace acklab::gui {

inline constexpr Type coach_type{Face::regular, 1.35F};
inline constexpr Type feedback_type{Face::regular, 1.2F};

// What the coach remembers for as long as one step lasts.
struct StepNotes {
  std::string typed;
  bool is_no_number = false;
  bool has_had_focus = false;
  bool wants_hint = false;
};

// Marks what has been typed, if it is a number.
void submit_number(LessonPlayer& player, StepNotes& notes);

void add_question(Stack& stack, LessonPlayer& player, StepNotes& notes);
void add_task(Stack& stack, LessonPlayer& player, StepNotes& notes);
void add_selection(Stack& stack, LessonPlayer& player, StepNotes& notes);

}  // namespace acklab::gui
