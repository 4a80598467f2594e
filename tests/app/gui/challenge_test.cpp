#include <catch2/generators/catch_generators.hpp>

#include "core/course/challenges/grading.hpp"
#include "core/course/challenges/library.hpp"
#include "tests/app/gui/learner.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::gui {
namespace {

// At work on the first challenge.
struct Student : Learner {
  Student() {
    awaits_panels = true;
    press(ImGuiKey_G);
    press(ImGuiKey_2);
    click("challenge.open.double-charge");
  }

  void change(const std::vector<std::string>& assignments) {
    session.set(assignments);
    settle();
  }
};

TEST_CASE("A failure opens its counterexample, where the answer can be mended", "[challenge]") {
  const testing::Speaking speaking(GENERATE(text::Language::english, text::Language::indonesian));
  Student student;
  student.change({"gateway.idempotency_key=message-id", "consumer.ack=before"});
  student.click("challenge.mark");
  CHECK(student.report().lost.empty());
  CHECK_FALSE(student.has("challenge.counterexample.1"));
  student.check_for_blemishes();

  student.click("challenge.counterexample.2");
  CHECK(student.report().lost.size() == 1);
  student.check_for_blemishes();

  student.change({"consumer.ack=after"});
  CHECK(student.report().lost.empty());
  student.press(ImGuiKey_M, ImGuiMod_Ctrl);
  student.click("challenge.leave");
  CHECK(student.shows(text::phrase("learn.front.passed")));
}

TEST_CASE("A locked setting is named, and put back with the answer kept", "[challenge]") {
  Student student;
  student.change({"gateway.idempotency_key=message-id", "workload.messages=1"});
  CHECK(student.shows("workload.messages is locked"));
  student.click("challenge.starter");
  CHECK(student.report().total == 500'000);
  CHECK_FALSE(student.shows("is locked"));
}

TEST_CASE("Hand in saves a file that grading passes", "[challenge]") {
  const testing::TemporaryFolder folder;
  Student student;
  student.change({"gateway.idempotency_key=message-id"});
  student.click("challenge.hand_in");
  CHECK(student.shows("has not been marked"));
  student.type(" Ni Luh 0042 ");
  student.press(ImGuiKey_Enter);
  student.enter("file.name", folder.path("jawaban é"));
  CHECK(folder.names() == std::set<std::string>{"jawaban é.toml"});

  const auto files = course::grade(course::open_challenge("double-charge"), {folder.path("")});
  REQUIRE(files->size() == 1);
  CHECK(files->front().student == "Ni Luh 0042");
  CHECK(files->front().grade == course::Grade::passed);
}

}  // namespace
}  // namespace acklab::gui
