#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/course/glossary.hpp"
#include "core/course/lessons/exhibit.hpp"
#include "core/course/lessons/target.hpp"
#include "core/course/lessons/task.hpp"
#include "core/course/prediction.hpp"

namespace acklab::course {

enum class StepKind : std::uint8_t { story, predict, watch, why, break_it, fix, remember };

// The key that holds a step's text. The catalogue's "lessons.kind.NAME" is its heading.
inline constexpr auto step_names = std::to_array<std::string_view>(
    {"story", "predict", "watch", "why", "break", "fix", "remember"});

constexpr std::string_view name_of(StepKind kind) {
  return step_names.at(static_cast<std::size_t>(kind));
}

// What the learner has to do to get past a step.
enum class Awaited : std::uint8_t {
  nothing,    // but to press Next
  answer,     // to Step::prediction
  playing,    // up to Step::until
  selection,  // of Step::selects
  task,
};

// What the window is to show as a step begins.
struct Staging {
  std::shared_ptr<const Exhibit> exhibit;  // never null; steps in a row share it
  StageView view{};
  LaneRef lane;                 // the one that Explore shows, and that the step speaks of
  std::optional<StageTab> tab;  // none leaves it as it is
  sim::Instant at;              // paused there; `sim::never` is the end
};

struct Step {
  StepKind kind{};
  scenario::Location where;
  Text text;  // for a prediction, its question
  Staging staging;
  bool keeps_stage = false;  // what the learner has stays, if the step before was just left
  std::optional<Target> target;

  Awaited awaits{};
  std::optional<Prediction> prediction;
  sim::Instant until;    // `sim::never` is the end
  sim::Subject selects;  // a message, or a date
  std::optional<Task> task;

  std::vector<const Text*> texts() const;
};

// What a list of lessons shows. Reading it runs nothing.
struct LessonEntry {
  std::string name;  // "lost-ack", or "FOLDER/lost-ack" for an instructor's
  Text title;
  Text part;      // the heading that it is listed under
  Text takeaway;  // the sentence to remember
  std::size_t steps = 0;
  std::size_t predictions = 0;
  bool is_bundled = false;
  scenario::SourceText source;
};

// Every figure and answer is worked out as it is read. It never changes, so any thread may read it.
struct Lesson {
  LessonEntry entry;
  std::vector<Step> steps;  // at least one
};

// These two throw scenario::BadInput.
LessonEntry read_lesson_entry(std::string name, scenario::SourceText source);
// Runs the lesson's scenarios, so keep it off the frame thread.
Lesson read_lesson(const LessonEntry& entry, const Glossary& glossary);

}  // namespace acklab::course
