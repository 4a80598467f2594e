#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "core/store/sqlite.hpp"

namespace acklab::course {

struct LessonProgress {
  std::size_t step = 0;  // the furthest reached, from 0
  bool is_finished = false;
  std::map<std::size_t, bool> predictions;  // by step: was the first answer right?

  std::size_t predictions_right() const;
  friend bool operator==(const LessonProgress&, const LessonProgress&) = default;
};

// What a learner has done, by the names of lessons and challenges. Each change is committed at
// once and only ever adds, so two windows may share the file. Every function throws
// scenario::BadInput, which names the file. For one thread at a time.
class Progress {
 public:
  // $XDG_DATA_HOME/acklab/progress.db, or else under ~/.local/share.
  static std::filesystem::path usual_path();

  // Makes the file and its folder if they are missing. One that is damaged, another program's or
  // of a newer format is refused, and left as it is.
  explicit Progress(const std::filesystem::path& path);

  // Each of these reads the file, so keep the result rather than ask in every frame.
  std::map<std::string, LessonProgress, std::less<>> lessons() const;
  LessonProgress lesson(std::string_view name) const;
  std::set<std::string, std::less<>> challenges_passed() const;
  std::string student_id() const;  // empty if none was given

  // Merges it with what is there: the further step, and the earlier answers.
  void record(std::string_view lesson, const LessonProgress& progress);
  void forget(std::string_view lesson);
  void record_pass(std::string_view challenge);
  void set_student_id(std::string_view id);

 private:
  std::string name_;
  store::Connection database_;
};

}  // namespace acklab::course
