#include "app/gui/learn/syllabus.hpp"

#include <algorithm>
#include <utility>

namespace acklab::gui {

using course::LessonEntry;

Syllabus::Syllabus(const CourseOptions& options, std::function<void()> wake)
    : course(options.folders),
      challenges(course::list_challenges(options.folders)),
      progress(options.progress, std::move(wake)) {}

std::size_t Syllabus::number_of(const LessonEntry& lesson) const {
  const auto& all = course.lessons();
  return static_cast<std::size_t>(std::ranges::find(all, lesson.name, &LessonEntry::name) -
                                  all.begin() + 1);
}

std::size_t Syllabus::lessons_finished() const {
  return static_cast<std::size_t>(std::ranges::count_if(course.lessons(), [&](const auto& entry) {
    return progress.lesson(entry.name).is_finished;
  }));
}

std::size_t Syllabus::challenges_passed() const {
  return static_cast<std::size_t>(std::ranges::count_if(
      challenges, [&](const auto& entry) { return progress.has_passed(entry.name); }));
}

const LessonEntry* Syllabus::next_lesson() const {
  const LessonEntry* unfinished = nullptr;
  for (const LessonEntry& entry : course.lessons()) {
    const course::LessonProgress done = progress.lesson(entry.name);
    if (done.is_finished) continue;
    if (done.step > 0) return &entry;
    if (unfinished == nullptr) unfinished = &entry;
  }
  return unfinished;
}

void check_names(const CourseOptions& options) {
  if (!options.lesson.empty()) {
    const course::Course course(options.folders);
    course.open(course.find(options.lesson));
  }
  if (!options.challenge.empty()) course::open_challenge(options.challenge, options.folders);
}

}  // namespace acklab::gui
