#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "app/gui/session/worker.hpp"
#include "core/course/progress.hpp"

namespace acklab::gui {

// The learner's progress, read once and written off the frame thread. If its file fails, it goes
// on in memory.
class ProgressBook {
 public:
  // With no path, nothing outlasts it. `wake` is called on the other thread if a write fails.
  ProgressBook(const std::optional<std::filesystem::path>& path, std::function<void()> wake);

  course::LessonProgress lesson(std::string_view name) const;
  bool has_passed(std::string_view challenge) const { return passed_.contains(challenge); }
  const std::string& student_id() const { return student_id_; }
  std::string problem() const;  // why it is not being kept; empty if it is

  void record(const std::string& lesson, const course::LessonProgress& progress);
  void forget(const std::string& lesson);
  void record_pass(const std::string& challenge);
  void set_student_id(const std::string& id);

 private:
  void write(std::function<void(course::Progress&)> change);

  std::map<std::string, course::LessonProgress, std::less<>> lessons_;
  std::set<std::string, std::less<>> passed_;
  std::string student_id_;

  std::function<void()> wake_;
  mutable std::mutex mutex_;
  std::string problem_;
  std::optional<course::Progress> file_;
  Worker writer_;
};

}  // namespace acklab::gui
