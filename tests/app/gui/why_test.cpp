#include <set>

#include "tests/app/gui/headless_window.hpp"

namespace acklab::gui {
namespace {

struct AskingWhy : HeadlessWindow {
  explicit AskingWhy(ImVec2 size = {1600, 900})
      : HeadlessWindow(
            {"test", "workload.messages = 3\n[[fault]]\ndrop = 'publish-ack'\nmessage = 2\n"},
            size) {
    session.show(View::explore);
    transport().seek(sim::never);
    settle();
  }
};

TEST_CASE("A sentence of the Why panel moves the cursor to its instant") {
  AskingWhy window;
  REQUIRE(window.shows("Why was 2 charged twice?"));
  window.click("why.step.1");
  const sim::Instant first = window.transport().now();
  CHECK(first < sim::Instant{sim::seconds(1)});
  CHECK(window.session.selected() == scenario::MessageId{2});
  CHECK_FALSE(window.transport().is_playing());
  window.click("why.step.3");
  CHECK(window.transport().now() > sim::Instant{sim::seconds(30)});
}

TEST_CASE("A fix applies in one click, and undo takes it back") {
  AskingWhy window;
  const std::string before = window.session.comparison()->draft.source.text;
  window.click_on("Use the dedup handler");
  CHECK(window.file_has("dedup"));
  CHECK(window.report().duplicates == 0);
  window.press(ImGuiKey_Z, ImGuiMod_Ctrl);
  CHECK(window.session.comparison()->draft.source.text == before);
  CHECK(window.report().duplicates == 1);
}

TEST_CASE("Each fix is marked by a search, and one that does not hold shows what breaks it") {
  AskingWhy window;
  const std::string before = window.session.comparison()->draft.source.text;
  CHECK(window.shows("holds against any single further fault"));
  CHECK_FALSE(window.shown.controls.contains("why.breaks.1"));
  CHECK_FALSE(window.shows("searching"));

  window.click("why.breaks.2");
  CHECK(window.file_has("idempotence"));
  CHECK(window.session.comparison()->base.faults.size() == 2);
  CHECK(window.report().duplicates > 0);
  window.press(ImGuiKey_Z, ImGuiMod_Ctrl);
  CHECK(window.session.comparison()->draft.source.text == before);
}

TEST_CASE("An answer that does not fit turns pages, and every sentence is shown whole") {
  AskingWhy window({1280, 720});
  window.chrome().zoom = 1.5F;
  window.settle();
  REQUIRE(window.shown.controls.contains("why.steps.next"));
  const float left = window.shown.controls.at("why.step.1").left;
  std::set<std::string> seen;
  for (int turn = 0; turn < 4; ++turn) {
    for (const Transcript::Text& text : window.shown.texts) {
      CAPTURE(text.text);
      if (text.box.left > left) CHECK_FALSE(text.shortened);
    }
    CHECK(first_blemish(window.shown).empty());
    for (const auto& [id, box] : window.shown.controls) seen.insert(id);
    window.click("why.steps.next");
    window.click("why.fixes.next");
  }
  for (const char* id : {"why.step.1", "why.step.2", "why.step.3", "why.step.4", "why.fix.2"}) {
    CAPTURE(id);
    CHECK(seen.contains(id));
  }
}

}  // namespace
}  // namespace acklab::gui
