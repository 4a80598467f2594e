#pragma once

#include <memory>

#include "core/course/lessons/lesson.hpp"
#include "core/course/progress.hpp"

namespace acklab::course {

// Goes through the lesson as a learner who knows every answer would, on the scenarios that the
// window shows in the language in use. Throws scenario::BadInput at a step that cannot be passed.
LessonProgress play_through(const std::shared_ptr<const Lesson>& lesson);

}  // namespace acklab::course
