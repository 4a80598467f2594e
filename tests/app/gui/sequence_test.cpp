#include <thread>

#include "app/gui/files/scenario_files.hpp"
#include "core/export/run_file/replay.hpp"
#include "tests/app/gui/headless_window.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::gui {
namespace {

constexpr const char* lost_ack =
    "workload.messages = 3\nfault = [{ drop = 'publish-ack', message = 2 }]\n";

class SequenceWindow : public HeadlessWindow {
 public:
  explicit SequenceWindow(const std::string& text) : HeadlessWindow({"test.toml", text}) {
    session.show(View::explore);
    settle();
    press(ImGuiKey_X);
  }

  // Within the diagram.
  const Transcript::Text* find(std::string_view words) const {
    const Rect& diagram = shown.controls.at("sequence.background");
    const auto found = std::ranges::find_if(shown.texts, [&](const Transcript::Text& text) {
      return text.text == words && text.box.overlaps(diagram);
    });
    return found == shown.texts.end() ? nullptr : &*found;
  }
  bool draws(std::string_view words) const { return find(words) != nullptr; }
  ImVec2 place_of(std::string_view words) const {
    CAPTURE(words);
    REQUIRE(draws(words));
    return find(words)->box.centre();
  }
  void wait_for_threads() {
    for (frame(); chrome().is_waiting; frame()) std::this_thread::yield();
    settle();
  }
  void export_to(const std::string& path) {
    click("file.name");
    press(ImGuiKey_A, ImGuiMod_Ctrl);
    type(path.c_str());
    click("file.accept");
    wait_for_threads();
  }
  const analysis::GroupReport& report() { return session.explored().run.report.last_group(); }
};

TEST_CASE("Two clicks in the diagram drop an ack, and the duplicate appears in it") {
  SequenceWindow window("workload.messages = 3");
  window.click(window.place_of("publish ack 2"));
  CHECK(window.session.selected().value == 2);
  CHECK(window.transport().now() == sim::Instant{sim::milliseconds(108)});
  REQUIRE(window.shows("Drop the publish ack for 2"));
  window.click("hand.offer.0");
  CHECK(window.report().duplicates == 1);
  CHECK(window.draws("publish ack 2 lost"));
  CHECK(window.draws("30 s pass: the producer waits for request.timeout.ms"));
  CHECK(window.draws("twice"));
}

TEST_CASE("A click on a lifeline offers to crash that node at that time") {
  SequenceWindow window("workload.messages = 3");
  const float x = window.shown.controls.at("sequence.lifeline.2").centre().x;
  window.click(ImVec2{x, window.place_of("publish 3").y});
  CHECK(window.transport().now() > sim::Instant{sim::milliseconds(100)});
  CHECK(window.transport().now() < sim::Instant{sim::milliseconds(210)});
  window.click("hand.offer.0");
  REQUIRE(window.session.comparison()->base.faults.size() == 1);
  CHECK(window.session.comparison()->base.faults[0].target == "consumer");
  CHECK(window.draws("crashed for 1 s"));
}

TEST_CASE("The keyboard walks the diagram, past its folds, and strikes what it is on") {
  SequenceWindow window(lost_ack);
  for (int count = 0; count < 16; ++count) window.press(ImGuiKey_DownArrow);
  CHECK(window.transport().now() == sim::Instant{sim::milliseconds(30'105)});
  CHECK(window.session.selected().value == 2);
  for (int count = 0; count < 4; ++count) window.press(ImGuiKey_UpArrow);
  window.press(ImGuiKey_Enter);
  CHECK(window.shows("Drop the publish ack for 3"));
}

TEST_CASE("The filter hides other messages, kinds of packet and lifelines") {
  SequenceWindow window(lost_ack);
  window.session.select({2});
  window.press(ImGuiKey_M);
  CHECK(window.draws("publish 2"));
  CHECK_FALSE(window.draws("publish 1"));
  window.click("sequence.only");
  CHECK(window.draws("publish 1"));

  window.click("sequence.filter");
  for (const char* box : {"sequence.topic.0", "sequence.topic.9", "sequence.shows.3"}) {
    window.click(box);
  }
  CHECK_FALSE(window.draws("publish 1"));
  CHECK_FALSE(window.draws("insert 1"));
  CHECK(window.draws("fetch"));
  window.click("sequence.reset");
  CHECK(window.draws("insert 1"));
}

TEST_CASE("A long diagram follows the cursor, scrolls, zooms and filters") {
  SequenceWindow window("workload.messages = 1000");
  const std::size_t texts_at_start = window.shown.texts.size();
  window.transport().seek(sim::Instant{sim::seconds(50)});
  window.settle();
  CHECK(window.shown.texts.size() < 2 * texts_at_start);
  const ImVec2 before = window.place_of("publish 500");

  ImGui::GetIO().AddMousePosEvent(before.x, before.y);
  ImGui::GetIO().AddMouseWheelEvent(0, -1);
  window.settle();
  CHECK(window.place_of("publish 500").y < before.y);
  CHECK(window.transport().now() == sim::Instant{sim::seconds(50)});

  const float width = window.find("publish 500")->box.width();
  window.press(ImGuiKey_RightBracket);
  REQUIRE(window.draws("publish 500"));
  CHECK(window.find("publish 500")->box.width() > width);

  window.session.select({900});
  window.press(ImGuiKey_M);
  window.wait_for_threads();
  CHECK(window.draws("insert 900"));
  CHECK_FALSE(window.draws("insert 901"));
}

TEST_CASE("A few lifelines too many are brought into view") {
  SequenceWindow window("broker = 'sqs'\nconsumer.count = 3");
  window.press(ImGuiKey_X);
  const Rect diagram = window.shown.controls.at("sequence.background");
  const auto head = std::ranges::find(window.shown.texts, "Database", &Transcript::Text::text);
  REQUIRE(head != window.shown.texts.end());
  CHECK(head->box.right < diagram.right);
}

TEST_CASE("More lifelines than fit scroll sideways") {
  SequenceWindow window("broker = 'sqs'\nconsumer.count = 30");
  CHECK_FALSE(window.shows("Database"));
  const Rect bar = window.shown.controls.at("sequence.scroll_across");
  window.click(ImVec2{bar.right - 2, bar.centre().y});
  CHECK(window.shows("Database"));
}

TEST_CASE("The Export dialog writes what is chosen, and says why when it cannot") {
  const testing::TemporaryFolder folder;
  SequenceWindow window("title = 'Long'\nworkload.messages = 250");
  window.session.select({7});
  window.click("top.export");
  window.export_to(folder.path("whole.svg"));
  CHECK(window.shows("at most 1,000 arrows and notes"));
  CHECK(folder.names().empty());

  window.click("export.scope.Message 7");
  window.click("export.theme.Dark");
  window.export_to(folder.path("one.svg"));
  CHECK(window.shows("Saved "));
  CHECK(folder.read("one.svg").find("message 7 only") != std::string::npos);
  CHECK(folder.read("one.svg").find("#1a202b") != std::string::npos);

  window.click("export.scope.What is in view");
  window.export_to(folder.path("view.mmd"));
  CHECK(folder.read("view.mmd").find("publish 2\n") != std::string::npos);
  CHECK(folder.read("view.mmd").find("publish 50\n") == std::string::npos);
}

TEST_CASE("The Export dialog saves a run file that replays, and the window opens it") {
  const testing::TemporaryFolder folder;
  SequenceWindow window("workload.messages = 3");
  window.click(window.place_of("publish ack 2"));
  window.click("hand.offer.0");
  const std::uint64_t hash = window.session.explored().run.report.trace_hash;
  window.chrome().export_open = true;
  window.settle();
  window.click("export.kind.Run file");
  window.export_to(folder.path("proof"));
  const exports::Replay replay = exports::replay(folder.path("proof.db"));
  CHECK(replay.matches());
  CHECK(replay.stored_hash == hash);

  folder.write("other.db", "someone else's");
  window.export_to(folder.path("other.db"));
  window.click("file.accept");
  window.wait_for_threads();
  CHECK(window.shows("not a run file"));
  CHECK(folder.read("other.db") == "someone else's");

  window.press(ImGuiKey_Escape);
  window.session.files().open(folder.path("proof.db"));
  window.session.files().discard();
  window.settle();
  CHECK(window.session.comparison()->draft.stored != nullptr);
  CHECK(window.session.explored().run.report.trace_hash == hash);
}

}  // namespace
}  // namespace acklab::gui
