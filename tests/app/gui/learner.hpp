#pragma once

#include "app/gui/learn/lesson_player.hpp"
#include "app/gui/session/library.hpp"
#include "core/scenario/script.hpp"
#include "tests/app/gui/headless_window.hpp"
#include "tests/speaking.hpp"

namespace acklab::gui {

// Works through lessons with the drawn controls alone, in a small window. It knows the answers.
class Learner : public HeadlessWindow {
 public:
  explicit Learner(CourseOptions options = {})
      : HeadlessWindow(demo_scenario(), {1280, 720}, std::move(options)) {
    awaits_panels = false;
  }

  LessonPlayer& player() const {
    REQUIRE(learn().lesson() != nullptr);
    return *learn().lesson();
  }
  const course::Step& step() const { return player().step(); }
  std::size_t position() const { return player().walk().position(); }
  bool has(const std::string& control) const { return shown.controls.contains(control); }

  void answer(const course::Answer& answer) {
    if (const auto* picked = std::get_if<course::Picked>(&answer)) {
      click("coach.choice." + std::to_string(picked->choice + 1));
    } else {
      enter("coach.number", std::to_string(std::get<std::int64_t>(answer)));
    }
  }

  void watch() {
    click("coach.play");
    for (const std::size_t from = position(); position() == from; settle()) {
      Transport& cursor = *player().session().transport();
      REQUIRE(cursor.is_playing());
      cursor.advance(player().session().comparison()->clock.length() * 0.4 + PlayTime{0.1});
    }
  }

  // An assignment is "key=value". Returns false if the coach has no way to make it.
  bool set(const std::string& assignment) {
    const std::string key = assignment.substr(0, assignment.find('='));
    std::string value = assignment.substr(key.size() + 1);
    if (scenario::is_script(value)) {
      rewrite_script(value);
      click("script-apply");
      return true;
    }
    std::erase(value, '"');
    if (!has("coach.setting." + key)) return false;
    if (has("type." + key)) {
      enter("type." + key, value);
    } else {
      click("coach.setting." + key);
      const auto entry = std::ranges::find(shown.texts.rbegin(), shown.texts.rend(), value,
                                           &Transcript::Text::text);
      REQUIRE(entry != shown.texts.rend());
      click(entry->box.centre());
    }
    return true;
  }

  void ask_to_be_shown() {
    if (has("coach.hint")) click("coach.hint");
    click("coach.show_me");
  }

  // Does what the step awaits, short of pressing Next.
  void do_the_step() {
    const course::Step& now = step();
    if (now.awaits == course::Awaited::answer) answer(now.prediction->right_answer);
    if (now.awaits == course::Awaited::playing) watch();
    if (now.awaits == course::Awaited::selection) ask_to_be_shown();
    if (now.awaits != course::Awaited::task) return;
    for (const std::string& assignment : now.task->solution.settings) {
      CAPTURE(assignment);
      CHECK(set(assignment));
    }
    if (!now.task->solution.tables.empty()) ask_to_be_shown();
  }

  void go_on() {
    const std::size_t from = position();
    do_the_step();
    if (position() == from) click("coach.next");
    REQUIRE(position() > from);
  }

  void go_on_to(course::StepKind kind) {
    while (step().kind != kind) go_on();
  }
};

}  // namespace acklab::gui
