#include "app/gui/learn/progress_book.hpp"

#include <utility>

#include "core/scenario/input.hpp"

namespace acklab::gui {

ProgressBook::ProgressBook(const std::optional<std::filesystem::path>& path,
                           std::function<void()> wake)
    : wake_(std::move(wake)) {
  if (!path) return;
  try {
    file_.emplace(*path);
    lessons_ = file_->lessons();
    passed_ = file_->challenges_passed();
    student_id_ = file_->student_id();
  } catch (const scenario::BadInput& failure) {
    file_.reset();
    problem_ = failure.what();
  }
}

course::LessonProgress ProgressBook::lesson(std::string_view name) const {
  const auto found = lessons_.find(name);
  return found == lessons_.end() ? course::LessonProgress{} : found->second;
}

std::string ProgressBook::problem() const {
  const std::scoped_lock lock(mutex_);
  return problem_;
}

void ProgressBook::record(const std::string& lesson, const course::LessonProgress& progress) {
  if (std::exchange(lessons_[lesson], progress) == progress) return;
  write([=](course::Progress& file) { file.record(lesson, progress); });
}

void ProgressBook::forget(const std::string& lesson) {
  lessons_.erase(lesson);
  write([=](course::Progress& file) { file.forget(lesson); });
}

void ProgressBook::record_pass(const std::string& challenge) {
  if (!passed_.insert(challenge).second) return;
  write([=](course::Progress& file) { file.record_pass(challenge); });
}

void ProgressBook::set_student_id(const std::string& id) {
  student_id_ = id;
  write([=](course::Progress& file) { file.set_student_id(id); });
}

void ProgressBook::write(std::function<void(course::Progress&)> change) {
  if (!file_) return;
  writer_.post([this, change = std::move(change)] {
    try {
      change(*file_);
    } catch (const scenario::BadInput& failure) {
      const std::scoped_lock lock(mutex_);
      problem_ = failure.what();
      if (wake_) wake_();
    }
  });
}

}  // namespace acklab::gui
