#include "app/gui/files/scenario_files.hpp"
#include "tests/app/gui/learner.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::gui {
namespace {

using course::StepKind;

constexpr const char* own_lesson = R"(format = 1
title.en = "Twice"
title.id = "Dua kali"

[[step]]
scenario = '''
title = "Order 2 is charged twice"
description = "The answer is 300."
workload.messages = 2
fault = [{ drop = "publish-ack", message = 2 }]
'''
story.en = "The [[producer]] sends two orders."
story.id = "[[producer|Producer]] mengirim dua order."
point = "node producer"

[[step]]
predict = "How much is charged?"
number = "total"
[[step.guess]]
number = 200
feedback = "That is what was ordered."

[[step]]
watch = "Play it."

[[step]]
fix.en = "Charge each once."
fix.id = "Tagih sekali saja."
change = ["consumer.handler"]
goal.total = 200
hint = "Remember the ids."
solution.set = ["consumer.handler=dedup"]

[[step]]
remember = "A retry is a repeat."
)";

// An instructor's folder with that lesson, and a place for the learner's progress.
struct Classroom {
  Classroom() { folder.write("class/lessons/twice.toml", own_lesson); }

  CourseOptions options(std::string lesson = "twice") const {
    return {.folders = {folder.path("class")},
            .lesson = std::move(lesson),
            .progress = folder.path("progress.db")};
  }

  testing::TemporaryFolder folder;
};

TEST_CASE("Before a prediction nothing tells its answer, and no key moves the run", "[learn]") {
  const Classroom room;
  Learner learner(room.options());
  for (const ImGuiKey key : {ImGuiKey_End, ImGuiKey_Space, ImGuiKey_V, ImGuiKey_N, ImGuiKey_F5}) {
    learner.press(key);
  }
  learner.click("node.producer");
  Session& session = learner.player().session();
  CHECK(session.transport()->is_at_start());
  CHECK_FALSE(session.transport()->is_playing());
  CHECK_FALSE(session.can_undo());
  CHECK_FALSE(learner.chrome().is_presenting);
  CHECK(learner.shown.anchors.find("pointer")->second.overlaps(
      learner.shown.controls.at("node.producer")));

  learner.click("coach.next");
  CHECK_FALSE(learner.shows("300"));
  CHECK_FALSE(learner.shows("charged twice"));
  CHECK_FALSE(learner.has("coach.next"));

  // The field has the keyboard already.
  learner.type("many");
  learner.press(ImGuiKey_Enter);
  CHECK_FALSE(learner.player().walk().answer_given());
  CHECK(learner.shows("Type a whole number"));
  learner.type("200");
  learner.press(ImGuiKey_Enter);
  CHECK(learner.shows("You said 200. It is 300."));
  CHECK(learner.shows("That is what was ordered."));
  CHECK(learner.position() == 1);
}

TEST_CASE("A learner who is stuck gets a hint, and then is shown", "[learn]") {
  const Classroom room;
  Learner learner(room.options());
  learner.go_on_to(StepKind::fix);
  CHECK_FALSE(learner.has("coach.show_me"));

  learner.click("rail.settings");
  learner.click("broker.SQS");
  CHECK(learner.shows(text::phrase("learn.coach.off_limits")));
  learner.click("coach.again");
  CHECK(learner.player().walk().verdict().standing == course::Standing::untouched);

  learner.set("consumer.handler=notify");
  CHECK(learner.shows(text::phrase("learn.coach.unmet")));
  CHECK_FALSE(learner.shows("Remember the ids."));
  CHECK_FALSE(learner.has("coach.next"));
  learner.set("consumer.handler=overwrite");
  CHECK(learner.shows("Remember the ids."));
  learner.click("coach.show_me");
  CHECK(learner.player().session().explored().run.report.last_group().total == 200);
  CHECK(learner.has("coach.next"));
}

TEST_CASE("A lesson leaves the user's unsaved work alone, and only that asks to be saved",
          "[learn]") {
  const Classroom room;
  Learner learner(room.options(""));
  learner.session.set({"workload.messages=9"});
  learner.settle();
  learner.press(ImGuiKey_G);
  learner.click("learn.continue");
  CHECK(learner.session.files().question() == ScenarioFiles::Question::none);
  learner.go_on_to(StepKind::fix);
  learner.do_the_step();
  learner.press(ImGuiKey_Q, ImGuiMod_Ctrl);
  CHECK(learner.session.files().question() == ScenarioFiles::Question::save_first);
  learner.click("answer.never_mind");
  CHECK(learner.session.comparison()->base.workload.size() == 9);
  CHECK(learner.session.can_undo());
}

TEST_CASE("A lesson resumes in another window, and can be gone back in and started again",
          "[learn]") {
  const Classroom room;
  {
    Learner learner(room.options());
    learner.go_on_to(StepKind::fix);
    learner.click("lesson.leave");
    CHECK(learner.shows("At step 4 of 5"));
  }
  Learner learner(room.options(""));
  learner.press(ImGuiKey_G);
  learner.press(ImGuiKey_Enter);
  REQUIRE(learner.step().kind == StepKind::fix);
  learner.click("coach.back");
  CHECK(learner.step().kind == StepKind::watch);
  learner.click("lesson.restart");
  CHECK(learner.position() == 0);
  CHECK(learner.player().is_veiled());
}

TEST_CASE("A change of language keeps the step and the learner's edit", "[learn]") {
  const testing::Speaking speaking(text::Language::english);
  const Classroom room;
  Learner learner(room.options());
  learner.go_on_to(StepKind::fix);
  learner.do_the_step();
  learner.press(ImGuiKey_I);
  CHECK(learner.shows("Tagih sekali saja."));
  CHECK(learner.has("coach.next"));
  learner.click("lesson.leave");
  CHECK(learner.shows("model AI"));
}

TEST_CASE("One click on a term opens its meaning", "[learn]") {
  const Classroom room;
  Learner learner(room.options());
  learner.click("text.0.term.producer");
  CHECK(learner.has("close"));
  learner.press(ImGuiKey_Escape);
  CHECK_FALSE(learner.has("close"));
  CHECK(learner.position() == 0);
}

TEST_CASE("A challenge is docked beside the view, and a pass is kept", "[learn]") {
  const Classroom room;
  {
    Learner learner(room.options(""));
    learner.awaits_panels = true;
    learner.press(ImGuiKey_G);
    learner.press(ImGuiKey_2);
    learner.click("challenge.open.double-charge");
    CHECK(learner.session.view() == View::explore);
    learner.check_for_blemishes();
    learner.session.set({"gateway.idempotency_key=message-id"});
    learner.settle();
    learner.click("challenge.mark");
    learner.click("challenge.leave");
    CHECK(learner.shows(text::phrase("learn.front.passed")));
  }
  CHECK(course::Progress(room.folder.path("progress.db"))
            .challenges_passed()
            .contains("double-charge"));
}

TEST_CASE("What cannot be read is reported, and the course still plays", "[learn]") {
  const Classroom room;
  room.folder.write("progress.db", "These are somebody's notes, and no database.");
  room.folder.write("class/lessons/broken.toml", "title = ");
  Learner learner(room.options(""));
  learner.press(ImGuiKey_G);
  CHECK(learner.shows(text::phrase("learn.front.not_kept")));
  CHECK(learner.shows(text::phrase("learn.front.not_loaded")));
  learner.click("learn.continue");
  learner.go_on();
  learner.click("lesson.leave");
  CHECK(learner.shows("At step 2 of"));
  CHECK(room.folder.read("progress.db") == "These are somebody's notes, and no database.");
}

}  // namespace
}  // namespace acklab::gui
