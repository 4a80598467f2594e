#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "core/course/lessons/lesson.hpp"
#include "core/course/progress.hpp"

namespace acklab::course {

// The window's state, once it shows what the step asked for.
struct Observation {
  sim::Instant now;
  bool is_at_end = false;
  sim::Subject selected;
};

// One learner's way through one lesson. It draws nothing, and simulates nothing.
class Walkthrough {
 public:
  // Takes up an unfinished lesson at the step that was reached, and a finished one from its start.
  explicit Walkthrough(std::shared_ptr<const Lesson> lesson, LessonProgress progress = {});

  const Lesson& lesson() const { return *lesson_; }
  std::size_t position() const { return position_; }
  const Step& step() const { return lesson_->steps[position_]; }
  bool is_last() const { return position_ + 1 == lesson_->steps.size(); }
  // To give Progress::record after each change. Reaching the last step finishes the lesson.
  const LessonProgress& progress() const { return progress_; }

  // Is a prediction about this stage still to be answered? Then show nothing of the run's end:
  // no markers, Why, description or later events.
  bool hides_results() const;

  // Playing far enough, or selecting the right thing, moves on by itself: it then returns true.
  bool observe(const Observation& seen);

  // Only the first answer counts, and a later one is ignored.
  void answer(const Answer& answer);
  const std::optional<Answer>& answer_given() const { return states_[position_].answer; }
  std::optional<Marking> marking() const;

  // Judges the step's task by the run of its lane. Call it when a rerun has come in.
  void consider(const scenario::Lane& lane, const analysis::Report& report);
  const Verdict& verdict() const { return states_[position_].verdict; }
  // For "Show me": the step's scenario with the task solved, in the language in use.
  scenario::SourceText solved() const;

  bool can_advance() const;
  // These return whether the step changed.
  bool advance();
  bool go_back();

 private:
  struct StepState {
    bool is_done = false;
    std::optional<Answer> answer;
    Verdict verdict;
  };

  void enter(std::size_t position);
  void settle();  // the learner has done what this step awaits

  std::shared_ptr<const Lesson> lesson_;
  LessonProgress progress_;
  std::vector<StepState> states_;
  std::size_t position_ = 0;
};

}  // namespace acklab::course
