#pragma once

#include "app/gui/learn/lesson_player.hpp"
#include "app/gui/learn/syllabus.hpp"
#include "app/gui/learn/wishes.hpp"
#include "app/gui/look/canvas.hpp"

namespace acklab::gui {

// Stands in for the top bar during a lesson, whose scenario is not for saving and whose title
// could give an answer away.
void draw_lesson_bar(const Canvas& canvas, LessonPlayer& player, const Syllabus& syllabus,
                     Chrome& chrome, Wishes& wishes, const Rect& area);

}  // namespace acklab::gui
