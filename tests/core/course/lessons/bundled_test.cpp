#include <algorithm>
#include <set>

#include <catch2/catch_test_macros.hpp>

#include "core/course/lessons/play_through.hpp"
#include "core/course/lessons/walkthrough.hpp"
#include "core/course/shortfall.hpp"
#include "core/scenario/spelling.hpp"
#include "tests/core/course/lessons/lesson_files.hpp"
#include "tests/optimised.hpp"

namespace acklab::course::testing {
namespace {

constexpr std::size_t most_words_in_a_panel = 60;

std::size_t first_of(const Lesson& lesson, StepKind kind) {
  return static_cast<std::size_t>(std::ranges::find(lesson.steps, kind, &Step::kind) -
                                  lesson.steps.begin());
}

void check_shape(const Lesson& lesson) {
  CHECK(lesson.steps.front().kind == StepKind::story);
  CHECK(lesson.steps.back().kind == StepKind::remember);
  std::vector<std::size_t> firsts;
  for (const StepKind kind : {StepKind::predict, StepKind::watch, StepKind::why, StepKind::fix})
    firsts.push_back(first_of(lesson, kind));
  CHECK(std::ranges::is_sorted(firsts));
  CHECK(firsts.back() < lesson.steps.size());
}

// What a learner is told of a goal names no field of the report.
void check_goals_are_worded(const Lesson& lesson) {
  for (const Step& step : lesson.steps) {
    if (!step.task) continue;
    const scenario::Scenario& start = step.task->start.scenario;
    const auto clauses = shortfalls({}, step.task->goal, start, analysis::run(start).report);
    CAPTURE(step.where.text(), clauses);
    CHECK_FALSE(clauses.empty());
    for (const scenario::Expectation& goal : step.task->goal) {
      for (const std::string& clause : clauses) CHECK_FALSE(clause.starts_with(goal.path + " "));
    }
  }
}

void check_words(const Lesson& lesson) {
  for (const Step& step : lesson.steps) {
    for (const Text* written : step.texts()) {
      const std::string words = written->plain();
      CAPTURE(words);
      CHECK(scenario::split(words, ' ').size() <= most_words_in_a_panel);
      CHECK(words.find_first_of("{}*[]") == std::string::npos);
      // Only what has no words, such as "1, 2, 3", needs no translation.
      if (written->in(text::language()).pieces.empty())
        CHECK((words == "Error" || words.find_first_of("aeiou") == std::string::npos));
    }
  }
}

Answer wrong_answer(const Prediction& prediction) {
  if (!prediction.guesses.empty()) return prediction.guesses.front().number;
  if (prediction.asks_for_number()) return std::get<std::int64_t>(prediction.right_answer) + 1;
  return Picked{(std::get<Picked>(prediction.right_answer).choice + 1) % prediction.choices.size()};
}

// As someone who gets every prediction wrong, and asks to be shown every solution.
LessonProgress stumble_through(const std::shared_ptr<const Lesson>& lesson) {
  Walkthrough walk(lesson);
  for (const Step& step : lesson->steps) {
    CAPTURE(step.where.text());
    REQUIRE(&walk.step() == &step);
    if (step.awaits != Awaited::nothing) CHECK_FALSE(walk.advance());
    if (step.prediction) {
      walk.answer(wrong_answer(*step.prediction));
      CHECK_FALSE(walk.marking()->is_right);
      CHECK(walk.marking()->given != walk.marking()->right);
    }
    if (step.task) {
      const Outcomes solved(walk.solved());
      walk.consider(solved.settings(step.task->lane), solved.run(step.task->lane).report);
    }
    if (!walk.observe({.is_at_end = true, .selected = step.selects})) walk.advance();
  }
  return walk.progress();
}

TEST_CASE("The bundled course is whole, in parts, and ends with the interview", "[lessons]") {
  const Course course;
  CHECK(course.problems().empty());
  CHECK(course.lessons().size() >= 22);
  CHECK(course.lessons().back().name == "interview");
  CHECK(course.glossary().sorted().size() >= 40);

  std::set<std::string> names;
  std::vector<std::string> parts;
  for (const LessonEntry& entry : course.lessons()) {
    CHECK(names.insert(entry.name).second);
    CHECK_FALSE(entry.title.in(text::Language::indonesian).pieces.empty());
    if (parts.empty() || parts.back() != entry.part.plain()) parts.push_back(entry.part.plain());
  }
  CHECK(std::set(parts.begin(), parts.end()).size() == parts.size());
  for (const Term* term : course.glossary().sorted())
    CHECK_FALSE(term->meaning.in(text::Language::indonesian).pieces.empty());
}

TEST_CASE("Every lesson plays through in both languages, rightly and wrongly", "[lessons]") {
  const Course course;
  const std::size_t stride = acklab::testing::is_optimised ? 1 : 12;
  for (std::size_t index = 3 % stride; index < course.lessons().size(); index += stride) {
    const LessonEntry& entry = course.lessons()[index];
    CAPTURE(entry.name);
    const auto lesson = std::make_shared<const Lesson>(course.open(entry));
    check_shape(*lesson);
    check_goals_are_worded(*lesson);
    for (const text::Language language : text::all_languages) {
      const Speaking speaking(language);
      check_words(*lesson);
      const LessonProgress rightly = play_through(lesson);
      CHECK(rightly.is_finished);
      CHECK(rightly.predictions_right() == entry.predictions);
      const LessonProgress wrongly = stumble_through(lesson);
      CHECK(wrongly.is_finished);
      CHECK(wrongly.predictions.size() == entry.predictions);
      CHECK(wrongly.predictions_right() == 0);
    }
  }
}

TEST_CASE("A bundled scenario's lanes are found in English while Indonesian is spoken",
          "[lessons]") {
  const Speaking speaking(text::Language::indonesian);
  const auto lesson = lesson_from(R"(title = "Mine"
scenario = "lost-ack"
[[step]]
story = "{Plain retry: total}"
)");
  CHECK(lesson->steps[0].text.plain() == "400");
  const scenario::ScenarioFile shown = scenario::load(lesson->steps[0].staging.exhibit->shown());
  CHECK(lesson->steps[0].staging.lane.in(shown).name != "Plain retry");
}

}  // namespace
}  // namespace acklab::course::testing
