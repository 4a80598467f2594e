#include "core/course/lessons/play_through.hpp"

#include "core/course/lessons/walkthrough.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::course {
namespace {

void do_task(Walkthrough& walk, const Outcomes& as_given) {
  const LaneRef lane = walk.step().task->lane;
  walk.consider(as_given.settings(lane), as_given.run(lane).report);
  if (walk.verdict().standing == Standing::untouched) {
    const Outcomes solved(walk.solved());
    walk.consider(solved.settings(lane), solved.run(lane).report);
    if (walk.verdict().standing == Standing::met) return;
  }
  scenario::refuse(walk.step().where, "lessons.error.solution_fails",
                   text::arg("reasons", scenario::join(walk.verdict().reasons, " ")));
}

}  // namespace

LessonProgress play_through(const std::shared_ptr<const Lesson>& lesson) {
  Walkthrough walk(lesson);
  const Exhibit* exhibit = nullptr;
  std::optional<Outcomes> stage;
  for (const Step& step : lesson->steps) {
    if (exhibit != step.staging.exhibit.get()) {
      exhibit = step.staging.exhibit.get();
      stage.emplace(exhibit->shown());
    }
    if (step.prediction) walk.answer(step.prediction->right_answer);
    if (step.task) do_task(walk, *stage);
    const bool has_moved_on =
        walk.observe({.now = step.until, .selected = step.selects}) || walk.advance();
    if (!has_moved_on && !walk.progress().is_finished)
      scenario::refuse(step.where, "lessons.error.stuck");
  }
  return walk.progress();
}

}  // namespace acklab::course
