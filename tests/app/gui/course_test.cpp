#include "core/course/lessons/course.hpp"

#include <catch2/generators/catch_generators.hpp>

#include "app/gui/session/setting_rows.hpp"
#include "tests/app/gui/learner.hpp"
#include "tests/optimised.hpp"

namespace acklab::gui {
namespace {

// Of the bar and the coach, nothing is shortened or has to be scrolled to.
void check_that_it_fits(const Learner& learner) {
  Transcript still = learner.shown;
  // A diagram of many nodes scrolls sideways.
  if (learner.has("sequence.scroll_across")) {
    const Rect panel = still.anchors.find("panel")->second;
    std::erase_if(still.texts, [&](const auto& text) {
      return text.clip.overlaps(panel) && text.clip.width() < panel.width();
    });
  }
  const std::string blemish = first_blemish(still);
  CAPTURE(blemish);
  CHECK(blemish.empty());
  const float coach_edge = ImGui::GetIO().DisplaySize.x * 0.26F;
  for (const Transcript::Text& text : learner.shown.texts) {
    if (text.box.right > coach_edge) continue;
    CAPTURE(text.text);
    CHECK_FALSE(text.shortened);
    CHECK((text.box.top >= text.clip.top && text.box.bottom <= text.clip.bottom));
  }
}

void check_that_nothing_is_given_away(const Learner& learner) {
  const scenario::Scenario& base = learner.player().session().comparison()->base;
  for (const char* telltale : {"scrubber", "why", "marker.0", "tab.sequence"}) {
    CAPTURE(telltale);
    CHECK_FALSE(learner.shown.anchors.contains(telltale));
  }
  if (!base.description.empty()) CHECK_FALSE(learner.shows(base.description.substr(0, 40)));
  CHECK_FALSE(learner.player().session().transport()->is_at_end());
}

// No value in a setting's list may take the setting's own field away.
void try_every_value(Learner& learner) {
  Session& session = learner.player().session();
  for (const std::string& key : learner.step().task->settings) {
    const std::optional<SettingRow> row = find_row(session.explored().lane, key);
    REQUIRE(row);
    for (const std::string& value : values_to_offer(*row)) {
      CAPTURE(key, value);
      session.set({row->key + "=" + value});
      learner.settle();
      CHECK(learner.has("coach.setting." + row->key));
      learner.player().start_step_again();
      learner.settle();
    }
  }
}

void play_through(Learner& learner) {
  for (;;) {
    const course::Step& step = learner.step();
    const std::size_t position = learner.position();
    CAPTURE(step.where.text());
    check_that_it_fits(learner);
    if (step.prediction) check_that_nothing_is_given_away(learner);
    if (step.kind == course::StepKind::fix) CHECK_FALSE(learner.has("why.fix.1"));
    if (learner.player().target() != nullptr) CHECK(learner.shown.anchors.contains("pointer"));
    if (learner.player().walk().is_last()) return;
    if (step.task && testing::is_optimised) try_every_value(learner);

    learner.do_the_step();
    if (learner.position() != position) continue;
    if (step.awaits != course::Awaited::nothing) check_that_it_fits(learner);
    learner.click("coach.next");
    REQUIRE(learner.position() > position);
  }
}

TEST_CASE("The course can be played with the drawn controls, fits, and finds what it points at",
          "[learn]") {
  const text::Language language = GENERATE(text::Language::english, text::Language::indonesian);
  const testing::Speaking speaking(language);
  const course::Course course;
  const std::vector<course::LessonEntry>& lessons = course.lessons();
  REQUIRE(lessons.size() >= 20);
  // ACKLAB_ALL_LESSONS asks a slow build for all of them too.
  if (!testing::is_optimised && std::getenv("ACKLAB_ALL_LESSONS") == nullptr) {
    Learner learner({.lesson = lessons[language == text::Language::english ? 0 : 1].name});
    return play_through(learner);
  }

  Learner learner;
  learner.press(ImGuiKey_G);
  learner.check_for_blemishes();
  learner.click("learn.continue");
  for (const course::LessonEntry& lesson : lessons) {
    CAPTURE(lesson.name, text::code_of(language));
    REQUIRE(learner.player().walk().lesson().entry.name == lesson.name);
    play_through(learner);
    CHECK(learner.player().walk().progress().predictions_right() == lesson.predictions);
    learner.click(&lesson == &lessons.back() ? "coach.finish" : "coach.next_lesson");
  }
  CHECK(learner.shows(text::phrase("learn.front.all_done")));
  learner.check_for_blemishes();
}

}  // namespace
}  // namespace acklab::gui
