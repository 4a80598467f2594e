#include "tests/app/gui/headless_window.hpp"
#include "tests/speaking.hpp"

namespace acklab::gui {
namespace {

// Little enough that all three cards are soon done.
constexpr std::string_view small_lab = R"(
broker = "rabbitmq"
promise = "no-duplicates"
workload.messages = 1
search.kinds = ["drop"]
)";

struct BreakingIt : HeadlessWindow {
  explicit BreakingIt(const std::string& more = "", ImVec2 size = {1600, 900})
      : HeadlessWindow({"test", std::string(small_lab) + more}, size) {
    chrome().sweep_seeds = 4;
    click("view.Break it");
  }

  // Unlike `click`, it does not wait for work to end.
  void tap(const std::string& control) {
    CAPTURE(control);
    REQUIRE(shown.controls.contains(control));
    const ImVec2 point = shown.controls.at(control).centre();
    ImGui::GetIO().AddMousePosEvent(point.x, point.y);
    for (const bool down : {true, false}) {
      frame();
      ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, down);
    }
    frame();
    frame();
  }

  std::string words_on(const std::string& control) const {
    const auto found = std::ranges::find_if(shown.texts, [&](const Transcript::Text& text) {
      return text.box.overlaps(shown.controls.at(control));
    });
    return found == shown.texts.end() ? "" : found->text;
  }

  std::size_t faults() const { return session.comparison()->base.faults.size(); }
};

TEST_CASE("Break it finds a counterexample, which opens in Explore and can be undone") {
  BreakingIt window;
  REQUIRE(window.shows("Broken by 1 fault: no-duplicates (1 duplicate)."));
  window.click("break.open");
  CHECK(window.session.view() == View::explore);
  CHECK((window.faults() == 1 && window.report().duplicates == 1));

  window.press(ImGuiKey_K);
  CHECK(window.shows("Broken with no fault added"));
  window.click("break.own.Alone");
  CHECK(window.shows("Broken by 1 fault"));
  window.press(ImGuiKey_Z, ImGuiMod_Ctrl);
  CHECK((window.faults() == 0 && window.shows("Broken by 1 fault")));
}

TEST_CASE("A promise that holds is shown with its bounds, for the lane and faults chosen") {
  BreakingIt window;
  window.click("break.lane");
  window.click("break.lane.3");
  CHECK(window.shows("Holds: no plan of up to 1 fault"));
  window.click("break.faults.2");
  CHECK(window.shows("Holds: no plan of up to 2 faults"));
  CHECK(window.shows("Kinds: drop."));
  CHECK_FALSE(window.shown.controls.contains("break.open"));
}

TEST_CASE("Each cell of the grid opens a run that does what the cell says") {
  BreakingIt window("[[fault]]\ndrop = 'publish'\nmessage = 1\n");
  for (const std::string fate : {"lost", "twice", "safe"}) {
    CAPTURE(fate);
    const auto cell = std::ranges::find_if(window.shown.controls, [&](const auto& control) {
      return control.first.starts_with("grid.") && window.words_on(control.first) == fate;
    });
    REQUIRE(cell != window.shown.controls.end());
    window.click(std::string(cell->first));
    CHECK((window.session.view() == View::explore && window.faults() == 1));
    CHECK(window.report().lost.empty() == (fate != "lost"));
    CHECK((window.report().duplicates > 0) == (fate == "twice"));
    window.click("view.Break it");
  }
  window.click("grid.own.With own faults");
  window.click("grid.1.2");
  CHECK(window.faults() == 2);
}

TEST_CASE("The plots follow the fault and the rate that are chosen") {
  BreakingIt window;
  CHECK((window.shows("publish acks lost") && window.shows("4 runs at each point")));
  window.click("sweep.hazard");
  window.click("sweep.hazard.2");
  CHECK(window.shows("publishes lost"));
  window.click("sweep.seeds");
  window.click("sweep.seeds.0");
  CHECK(window.shows("20 runs at each point"));

  const auto all_words = [&] {
    std::string words;
    for (const Transcript::Text& text : window.shown.texts) words += text.text + '\n';
    return words;
  };
  window.click("cost.rate.0%");
  const std::string without_faults = all_words();
  window.click("cost.rate.20%");
  CHECK(all_words() != without_faults);
}

TEST_CASE("The plots begin with the kind of fault that the scenario is about") {
  const BreakingIt window("[[fault]]\ndrop = 'ack'\nmessage = 1\n");
  CHECK(window.shows("consumer acks lost"));
}

TEST_CASE("Frames go on during long work, and what is cancelled is never called safe") {
  BreakingIt window;
  window.chrome().sweep_seeds = 20'000;
  window.session.open({.source = {"long", "semantics = 'exactly-once'\nworkload.messages = 200"}});
  window.session.wait_for_run();
  window.frame();
  window.frame();
  CHECK(window.is_in_motion());
  for (const std::string card : {"break", "grid", "sweep"}) window.tap(card + ".cancel");
  window.settle();
  CHECK(window.shows("Incomplete: stopped after"));
  CHECK_FALSE((window.shows("Holds") || window.shows("safe") || window.is_in_motion()));

  window.tap("grid.again");
  CHECK(window.shown.controls.contains("grid.cancel"));
}

TEST_CASE("Break it fits at every size and zoom") {
  BreakingIt window("[[fault]]\ndrop = 'publish'\nmessage = 1\n");
  for (const ImVec2 size : {ImVec2(1280, 720), ImVec2(1920, 1080), ImVec2(1000, 1600)}) {
    for (const float zoom : zoom_levels) {
      CAPTURE(size.x, zoom);
      HeadlessWindow::resize(size);
      window.chrome().zoom = zoom;
      window.settle();
      const std::string blemish = first_blemish(window.shown);
      CAPTURE(blemish);
      CHECK(blemish.empty());
      for (const Transcript::Text& text : window.shown.texts) {
        CAPTURE(text.text);
        if (zoom <= 1) CHECK_FALSE(text.shortened);
      }
    }
  }
}

TEST_CASE("The grid names a packet's node only if the scenario gave it a name of its own") {
  const testing::Speaking speaking(text::Language::indonesian);
  HeadlessWindow window({"test", "workload.messages = 1\nsearch.kinds = ['drop']"});
  window.chrome().sweep_seeds = 2;
  window.press(ImGuiKey_K);
  CHECK(window.shows("Buang fetch"));
  CHECK_FALSE(window.shows("di consumer"));
}

}  // namespace
}  // namespace acklab::gui
