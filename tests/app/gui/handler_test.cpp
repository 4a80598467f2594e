#include "app/gui/files/scenario_files.hpp"
#include "core/export/share/share_line.hpp"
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

  window.rewrite_script("function handle(msg)\nwhile true do end\nend");
  window.press(ImGuiKey_Enter, ImGuiMod_Ctrl);
  CHECK(window.shows("mine.lua:2: stopped after"));
  window.check_for_blemishes();

  window.rewrite_script("function handle(msg) end");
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

  window.rewrite_script("function handle() end");
  window.click("script-apply");
  CHECK(files.has_unsaved_work());
  files.save();
  window.settle();
  CHECK(window.session.error().empty());
  CHECK(folder.read("mine-2.lua") == "function handle() end");
  CHECK_FALSE(files.has_unsaved_work());
}

TEST_CASE("A script that is still being typed is saved, copied, and asked about on closing",
          "[script]") {
  const testing::TemporaryFolder folder;
  HeadlessWindow window({"empty", ""});
  ScenarioFiles& files = window.session.files();
  files.open(folder.write("a.toml", ""));
  window.settle();
  open_handler_tab(window);
  window.click("script-write");
  window.rewrite_script("function handle() end");
  window.press(ImGuiKey_S, ImGuiMod_Ctrl);
  CHECK(folder.read("mine.lua") == "function handle() end");

  window.rewrite_script("function handle(msg) end");
  SECTION("Ctrl+Q") {
    window.press(ImGuiKey_Q, ImGuiMod_Ctrl);
    CHECK(files.question() == ScenarioFiles::Question::save_first);
  }
  SECTION("The desktop's close button") {
    window.ask_to_close();
    window.settle();
    CHECK(files.question() == ScenarioFiles::Question::save_first);
  }
  SECTION("A copy") {
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, true);
    window.press(ImGuiKey_C, ImGuiMod_Ctrl);
    const scenario::SourceText shared = exports::open_share_line(ImGui::GetClipboardText()).source;
    CHECK(load(shared).base.scenario.consumers.back().script->text == "function handle(msg) end");
  }
  CHECK(script_in(window)->text == "function handle(msg) end");
  CHECK_FALSE(files.is_closed());
}

TEST_CASE("A script's error is told in full, and its code grows with its panel", "[script]") {
  HeadlessWindow window(scenario::open_scenario("own-handler"), {1280, 720});
  open_handler_tab(window);
  window.rewrite_script("function handle(msg)\nwhile true do end\nend");
  window.press(ImGuiKey_Enter, ImGuiMod_Ctrl);
  window.press(ImGuiKey_End);
  CHECK(std::ranges::none_of(window.shown.texts, &Transcript::Text::shortened));
  const auto width_of_code = [&] {
    const auto word = std::ranges::find(window.shown.texts, "function", &Transcript::Text::text);
    REQUIRE(word != window.shown.texts.end());
    return word->box.width();
  };
  const float usual = width_of_code();
  window.press(ImGuiKey_X);
  CHECK(width_of_code() > usual * 1.2F);
  window.check_for_blemishes();
}

}  // namespace
}  // namespace acklab::gui
