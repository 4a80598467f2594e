#pragma once

#include <string>
#include <vector>

#include "app/gui/learn/course_options.hpp"
#include "app/gui/learn/progress_book.hpp"
#include "core/course/challenges/library.hpp"
#include "core/course/lessons/course.hpp"

namespace acklab::gui {

// What there is to learn, and how far the learner has come.
struct Syllabus {
  Syllabus(const CourseOptions& options, std::function<void()> wake);

  std::size_t number_of(const course::LessonEntry& lesson) const;  // from 1
  std::size_t lessons_finished() const;
  std::size_t challenges_passed() const;
  // The first that is under way, or else the first that is not finished. Null if all are.
  const course::LessonEntry* next_lesson() const;

  const course::Course course;
  const std::vector<course::ChallengeEntry> challenges;
  ProgressBook progress;
};

// Throws scenario::BadInput if the options name a lesson or a challenge that cannot be opened.
void check_names(const CourseOptions& options);

}  // namespace acklab::gui
