#include <catch2/generators/catch_generators.hpp>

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

}  // namespace
}  // namespace acklab::gui
