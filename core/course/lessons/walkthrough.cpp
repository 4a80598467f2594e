#include "core/course/lessons/walkthrough.hpp"

#include <algorithm>
#include <utility>

namespace acklab::course {

Walkthrough::Walkthrough(std::shared_ptr<const Lesson> lesson, LessonProgress progress)
    : lesson_(std::move(lesson)), progress_(std::move(progress)), states_(lesson_->steps.size()) {
  // The lesson may have been edited since.
  progress_.step = std::min(progress_.step, states_.size() - 1);
  std::erase_if(progress_.predictions, [this](const auto& one) {
    return one.first >= states_.size() || !lesson_->steps[one.first].prediction;
  });
  enter(progress_.is_finished ? 0 : progress_.step);
}

bool Walkthrough::hides_results() const {
  for (std::size_t at = position_; at < states_.size(); ++at) {
    const Step& ahead = lesson_->steps[at];
    if (ahead.staging.exhibit != step().staging.exhibit) break;
    if (ahead.prediction && !states_[at].answer) return true;
    if (ahead.kind != StepKind::story) break;
  }
  return false;
}

bool Walkthrough::observe(const Observation& seen) {
  const bool has_played =
      step().awaits == Awaited::playing && (seen.is_at_end || seen.now >= step().until);
  const bool has_selected = step().awaits == Awaited::selection && seen.selected == step().selects;
  // A step that was gone back to waits for Next.
  if (states_[position_].is_done || !(has_played || has_selected)) return false;
  settle();
  return advance();
}

void Walkthrough::answer(const Answer& answer) {
  StepState& state = states_[position_];
  if (!step().prediction || state.answer) return;
  state.answer = answer;
  progress_.predictions.try_emplace(position_, answer == step().prediction->right_answer);
  settle();
}

std::optional<Marking> Walkthrough::marking() const {
  if (!answer_given()) return std::nullopt;
  return step().prediction->mark(*answer_given());
}

void Walkthrough::consider(const scenario::Lane& lane, const analysis::Report& report) {
  if (!step().task) return;
  states_[position_].verdict = judge(*step().task, lane, report);
  if (verdict().standing == Standing::met) settle();
}

scenario::SourceText Walkthrough::solved() const {
  Exhibit exhibit = *step().staging.exhibit;
  if (step().task) exhibit.changes.push_back({step().task->lane, step().task->solution});
  return exhibit.shown();
}

bool Walkthrough::can_advance() const {
  return !is_last() && (states_[position_].is_done || position_ < progress_.step);
}

bool Walkthrough::advance() {
  if (!can_advance()) return false;
  enter(position_ + 1);
  return true;
}

bool Walkthrough::go_back() {
  if (position_ == 0) return false;
  enter(position_ - 1);
  return true;
}

void Walkthrough::enter(std::size_t position) {
  position_ = position;
  progress_.step = std::max(progress_.step, position);
  states_[position].verdict = {};
  if (step().awaits == Awaited::nothing) settle();
}

void Walkthrough::settle() {
  states_[position_].is_done = true;
  if (is_last()) progress_.is_finished = true;
}

}  // namespace acklab::course
