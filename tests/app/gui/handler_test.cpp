#include "app/gui/files/scenario_files.hpp"
#include "core/scenario/library.hpp"
#include "tests/app/gui/headless_window.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::gui {
namespace {

void open_handler_tab(HeadlessWindow& window) {
  window.session.show(View::explore);
  window.settle();
  window.click("tab.handler");
}

void rewrite_script(HeadlessWindow& window, const char* code) {
  window.click("script-code");
  window.press(ImGuiKey_A, ImGuiMod_Ctrl);
  window.type(code);
}

const scenario::Script* script_in(const HeadlessWindow& window) {
  return window.session.explored().lane.scenario.consumers.back().script.get();
}

TEST_CASE("A built-in handler becomes a script that can be changed, and changed back", "[script]") {
  HeadlessWindow window({"a.toml", "semantics = 'exactly-once'"}, {1280, 720});
  open_handler_tab(window);
  window.check_for_blemishes();
  window.click("script-write");
  REQUIRE(script_in(window) != nullptr);
  CHECK(window.file_has("\"mine.lua\""));
  CHECK(window.report().dedup_rows == 5);

  rewrite_script(window, "function handle(msg)\nwhile true do end\nend");
  window.press(ImGuiKey_Enter, ImGuiMod_Ctrl);
  CHECK(window.shows("mine.lua:2: stopped after"));
  window.check_for_blemishes();

  rewrite_script(window, "function handle(msg) end");
  window.click("script-apply");
  CHECK(window.report().lost.size() == 5);
  for (int step = 0; step < 2; ++step) window.session.undo();
  window.settle();
  CHECK(window.report().total == 500);
  CHECK(window.shows("db.begin"));
  window.session.undo();
  window.settle();
  CHECK(script_in(window) == nullptr);
}

TEST_CASE("A replay shows a script's calls and variables, and a crash clears them", "[script]") {
  HeadlessWindow window(scenario::open_scenario("memory-forgets"), {1920, 1080});
  open_handler_tab(window);
  CHECK(window.shows("No message has been handled"));
  const auto& trace = window.session.explored().run.trace;
  const auto crash =
      std::ranges::find(trace, sim::Code(sim::EngineEvent::node_crashed), &sim::Record::kind);
  window.transport().seek(crash->time);
  window.settle();
  CHECK(window.shows("seen: gone"));
  window.check_for_blemishes();
  window.press(ImGuiKey_LeftArrow);
  CHECK(window.shows("seen = {[1] = true, [2] = true, [3] = true, [4] = true}"));
  CHECK(window.shows("call-1, line 9"));
  window.click_on("API");
  CHECK(window.shows("db.exec(sql, ...)"));
  window.check_for_blemishes();
}

TEST_CASE("Saving a scenario saves its script, each time", "[script]") {
  const testing::TemporaryFolder folder;
  folder.write("mine.lua", "somebody else's");
  HeadlessWindow window({"empty", ""});
  ScenarioFiles& files = window.session.files();
  files.open(folder.write("a.toml", ""));
  window.settle();
  open_handler_tab(window);
  window.click("script-write");
  files.save();
  window.settle();
  CHECK(folder.read("mine.lua") == "somebody else's");
  CHECK(folder.read("mine-2.lua") == script_in(window)->text);

  rewrite_script(window, "function handle() end");
  window.click("script-apply");
  CHECK(files.has_unsaved_work());
  files.save();
  window.settle();
  CHECK(window.session.error().empty());
  CHECK(folder.read("mine-2.lua") == "function handle() end");
  CHECK_FALSE(files.has_unsaved_work());
}

}  // namespace
}  // namespace acklab::gui
