#include "app/gui/files/scenario_files.hpp"
#include "app/gui/preferences.hpp"
#include "app/gui/session/library.hpp"
#include "core/scenario/library.hpp"
#include "tests/app/gui/headless_window.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::gui {
namespace {

using text::Language;

constexpr const char* paying_script = R"lua(function handle(msg)
  db.exec("INSERT INTO payments VALUES (?, ?, ?)", msg.id, msg.key, msg.amount)
end
)lua";

struct EnglishAfterwards {
  EnglishAfterwards() = default;
  EnglishAfterwards(const EnglishAfterwards&) = delete;
  EnglishAfterwards& operator=(const EnglishAfterwards&) = delete;
  ~EnglishAfterwards() { text::use_language(Language::english); }
};

struct Shell : HeadlessWindow, EnglishAfterwards {
  using HeadlessWindow::HeadlessWindow;

  void paste(const std::string& text) {
    ImGui::SetClipboardText(text.c_str());
    press(ImGuiKey_V, ImGuiMod_Ctrl);
  }
  std::string copy() {
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, true);
    press(ImGuiKey_C, ImGuiMod_Ctrl);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, false);
    settle();
    return ImGui::GetClipboardText();
  }
  void edit_script(const std::string& code) {
    session.edit([code](scenario::SourceText source) {
      source.kept = {{"mine.lua", std::make_shared<const std::string>(code), {}, true}};
      source.text += "# edited\n";
      return source;
    });
    settle();
  }
  std::uint64_t hash() const { return session.explored().run.report.trace_hash; }
  void check_nothing_is_cut_above(float bottom) const {
    for (const Transcript::Text& text : shown.texts) {
      CAPTURE(text.text);
      CHECK_FALSE((text.shortened && text.box.bottom < bottom));
    }
  }

  ScenarioFiles& files = session.files();
};

scenario::SourceText with_paying_script() {
  return {"scripted",
          "consumer.handler = 'mine.lua'\n",
          {},
          {{"mine.lua", std::make_shared<const std::string>(paying_script)}}};
}

TEST_CASE("A switch of language translates the demo, and keeps the cursor", "[shell]") {
  Shell window(demo_scenario());
  const sim::Instant then{sim::seconds(40)};
  window.transport().seek(then);
  window.session.select({4});
  const std::uint64_t hash = window.hash();
  window.click("top.language");
  CHECK((window.shows("Bandingkan") && window.shows("ditulis oleh model AI")));
  for (const char* english : {"Three faults", "Six orders", "offset commit last", "Compare"}) {
    CAPTURE(english);
    CHECK_FALSE(window.shows(english));
  }
  CHECK((window.transport().now() == then && window.session.selected().value == 4));
  CHECK((window.hash() == hash && !window.files.has_unsaved_work() && !window.session.can_undo()));
  window.press(ImGuiKey_I);
  CHECK((window.shows("Three faults") && window.shows("offset commit last")));
}

TEST_CASE("A switch of language keeps edits, undo and redo", "[shell]") {
  Shell window(demo_scenario());
  window.press(ImGuiKey_B);
  const std::string edited = window.session.comparison()->draft.source.text;
  window.press(ImGuiKey_I);
  CHECK(window.session.comparison()->draft.source.text == edited);
  CHECK((window.files.has_unsaved_work() && !window.shows("ack last")));
  window.press(ImGuiKey_Z, ImGuiMod_Ctrl);
  window.press(ImGuiKey_I);
  window.press(ImGuiKey_I);
  CHECK_FALSE(window.files.has_unsaved_work());
  window.press(ImGuiKey_Y, ImGuiMod_Ctrl);
  CHECK(window.session.comparison()->draft.source.text == edited);
}

TEST_CASE("A talk keeps its place through a switch of language", "[shell]") {
  Shell window(scenario::open_scenario("compactor-crash"));
  window.press(ImGuiKey_F5);
  for (int count = 0; count < 5 && !window.shows("Why "); ++count) window.press(ImGuiKey_PageDown);
  REQUIRE(window.shows("Why "));
  window.press(ImGuiKey_I);
  CHECK(window.shows("Mengapa "));
}

TEST_CASE("Only a language that was switched to is kept, and an option wins", "[shell]") {
  const EnglishAfterwards english;
  const testing::TemporaryFolder folder;
  const std::string state = folder.path("");
  folder.write("look", "theme = dark\r\nzoom = 125\r\n");
  CHECK(!in_their_language({}, state).language);
  Chrome chrome;
  {
    Preferences preferences(state, chrome);
    text::use_language(Language::indonesian);
    preferences.keep(chrome);
  }
  CHECK(folder.read("look") == "theme = dark\nzoom = 125\nlanguage = id\n");

  in_their_language({.language = Language::english}, state);
  {
    Preferences preferences(state, chrome);
    chrome.switch_theme();
    preferences.keep(chrome);
  }
  CHECK((text::language() == Language::english && kept_language(state) == Language::indonesian));
  in_their_language({.screenshot = "a.png"}, state);
  CHECK(text::language() == Language::english);

  const WindowOptions options = in_their_language(
      {.scenario = scenario::open_scenario("lost-ack"), .lane = "Dedup handler"}, state);
  CHECK(text::language() == Language::indonesian);
  CHECK(options.lane == load(*options.scenario).lanes.at(2).name);
  CHECK(options.scenario->text.find("never arrived") == std::string::npos);
}

TEST_CASE("The top bar, its menu and the keys fit, in both languages", "[shell]") {
  Shell window(demo_scenario());
  for (const Language language : text::all_languages) {
    text::use_language(language);
    for (const ImVec2 size : {ImVec2(960, 540), ImVec2(1920, 1080)}) {
      CAPTURE(language, size.x);
      HeadlessWindow::resize(size);
      window.settle();
      window.check_for_blemishes();
      window.check_nothing_is_cut_above(window.shown.controls.at("top.present").bottom);
      window.click("top.more");
      window.check_nothing_is_cut_above(size.y / 2);
      window.click_on(text::phrase("window.keys.help.does"));
      window.check_nothing_is_cut_above(size.y);
      const auto last = std::ranges::find(window.shown.texts, "Ctrl+Q", &Transcript::Text::text);
      REQUIRE(last != window.shown.texts.end());
      CHECK(last->box.bottom < last->clip.bottom - last->box.height());
      window.press(ImGuiKey_Escape);
    }
  }
  window.press(ImGuiKey_G);
  CHECK(window.session.view() == View::learn);
}

TEST_CASE("A copied line opens to the same run, script and all", "[shell]") {
  Shell window(with_paying_script());
  REQUIRE(window.report().total == 500);
  const std::uint64_t hash = window.hash();
  const std::string line = window.copy();
  CHECK((line.find('\n') == std::string::npos && window.shows("Copied as one line")));
  window.press(ImGuiKey_Home);
  CHECK_FALSE(window.shows("Copied as one line"));

  window.open(demo_scenario());
  window.paste("try this: " + line + " thanks!\r\n");
  CHECK((window.hash() == hash && window.shows("from the clipboard")));
}

TEST_CASE("Plain text opens too, once unsaved work has been asked about", "[shell]") {
  Shell window(demo_scenario());
  window.press(ImGuiKey_B);
  const std::string fenced = "```toml\r\nworkload.messages = 2\r\n```\r\n";
  window.paste(fenced);
  window.click("answer.never_mind");
  CHECK(window.files.has_unsaved_work());
  window.click("top.more");
  window.click_on("Paste a scenario");
  window.click("answer.other");
  CHECK((window.report().total == 200 && window.shows("from the clipboard")));

  window.session.show(View::explore);
  window.press(ImGuiKey_Slash);
  window.paste("workload.messages = 3");
  CHECK(window.report().total == 200);  // it went into the search field
}

TEST_CASE("What is no scenario, or names a file of this machine, is not pasted", "[shell]") {
  const testing::TemporaryFolder folder;
  Shell window(demo_scenario());
  const std::string line = window.copy();
  window.press(ImGuiKey_B);
  const std::uint64_t hash = window.hash();
  const std::string script = "consumer.handler = '" + folder.write("a.lua", paying_script) + "'";
  const std::string orders =
      "lab = 'batch'\nsource = '" +
      folder.write("a.csv", "id,date,product,qty,price\n1,2026-01-10,Hat,1,5\n") + "'";
  for (const std::string& text : {script, orders}) REQUIRE_NOTHROW(scenario::load({"own", text}));
  for (const std::string& text : {std::string(), std::string(" # "), std::string("see you at 3"),
                                  line.substr(0, line.size() / 2), script, orders}) {
    CAPTURE(text);
    window.session.dismiss_error();
    window.paste(text);
    CHECK(window.shows("Nothing was pasted."));
    CHECK((window.hash() == hash && window.files.question() == ScenarioFiles::Question::none));
  }
}

TEST_CASE("Pasted work is recovered with its script, and still reads no file", "[shell]") {
  const testing::TemporaryFolder folder;
  const std::string code = std::string("-- mine\n") + paying_script;
  {
    Shell killed(with_paying_script());
    killed.files.keep_state_in(folder.path("state"));
    killed.paste(killed.copy());
    killed.edit_script(code);
    killed.files.finish_writing();
  }
  Shell window(demo_scenario());
  window.files.keep_state_in(folder.path("state"));
  window.settle();
  window.click("answer.yes");
  CHECK((window.report().total == 500 && window.files.has_unsaved_work()));
  window.session.set({"consumer.handler=" + folder.write("other.lua", paying_script)});
  window.settle();
  CHECK(window.shows("That change was not made"));

  window.files.save_to(folder.path("saved.toml"));
  CHECK((folder.read("mine.lua") == code && !window.files.has_unsaved_work()));
  window.edit_script("-- again\n" + code);
  window.click("top.save");
  CHECK(folder.read("mine.lua") == "-- again\n" + code);
}

TEST_CASE("Unsaved work that an earlier release left is still recovered", "[shell]") {
  const testing::TemporaryFolder folder;
  for (const char* part : {"name", "path", "original.toml", "typed.txt"}) {
    folder.write(std::string("state/unsaved/old/") + part, "");
  }
  folder.write("state/unsaved/old/scenario.toml", "workload.messages = 2\n");
  Shell window(demo_scenario());
  window.files.keep_state_in(folder.path("state"));
  window.settle();
  window.click("answer.yes");
  CHECK(window.report().total == 200);
}

}  // namespace
}  // namespace acklab::gui
