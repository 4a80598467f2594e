#include "app/gui/editor/toml_tokens.hpp"
#include "app/gui/files/scenario_files.hpp"
#include "tests/app/gui/headless_window.hpp"

namespace acklab::gui {
namespace {

constexpr const char* commented = R"(# Three orders.
[workload]
messages = 3  # keep it short

[[fault]]
drop = "publish-ack"
message = 2
)";

struct Editor : HeadlessWindow {
  explicit Editor(const std::string& source = commented)
      : HeadlessWindow({"mine.toml", source}, {1280, 720}) {
    session.show(View::explore);
    settle();
  }

  const std::string& text() const { return session.comparison()->draft.source.text; }
  std::size_t lanes() const { return session.runs()->together->lanes.size(); }
};

TEST_CASE("A setting is found, changed in place, traced to its line, and reset") {
  Editor window;
  window.press(ImGuiKey_S);
  window.type("workload.messages");
  CHECK(window.shows("File, line 3"));
  window.enter("type.workload.messages", "5");
  CHECK(window.file_has("# Three orders.\n[workload]\nmessages = 5  # keep it short\n"));
  CHECK(window.shows("This run ends on 600 of 500"));

  window.enter("search", "request.timeout.ms");
  CHECK(window.shows("Kafka's default"));
  window.enter("type.kafka.request.timeout.ms", "1000");
  CHECK(window.shows("Kafka's default 30000"));
  window.click("reset.kafka.request.timeout.ms");
  CHECK_FALSE(window.file_has("request.timeout.ms"));
}

TEST_CASE("A bad value names its cause, and the last good run stays") {
  Editor window;
  window.press(ImGuiKey_S);
  window.type("workload.messages");
  window.enter("type.workload.messages", "many");
  CHECK((window.shows("That change was not made") && window.shows("many")));
  CHECK(window.text() == commented);
  CHECK(window.report().total == 400);
  CHECK_FALSE(window.session.can_undo());
}

TEST_CASE("The side panel changes the run, and undo and redo follow") {
  Editor window;
  window.click("semantics.exactly-once");
  CHECK(window.report().total == 300);
  window.click("broker.SQS");
  CHECK(window.session.explored().lane.scenario.broker == scenario::BrokerKind::sqs);
  window.click("undo");
  window.click("undo");
  CHECK(window.text() == commented);
  window.click("redo");
  CHECK(window.report().total == 300);
}

TEST_CASE("The outcome replaces what each run was expected to come to") {
  Editor window(std::string(commented) + R"(
[expect]
effects = [1]

[[lane]]
name = "Lossy"  # on purpose
semantics = "at-most-once"
expect = { total = 1 }

[[lane]]
name = "Plain"
)");
  window.click("top.more");
  window.click_on("Expect this outcome");
  CHECK(window.file_has("[expect]\ntotal = 400\nduplicates = 1\norder_breaks = 0\nlost = []\n"));
  CHECK((window.file_has("# on purpose") && window.file_has("total = 300")));
  CHECK_FALSE((window.file_has("effects") || window.file_has("total = 1")));
  for (const auto& lane : window.session.runs()->together->lanes) {
    CHECK(lane->lane.expectations.size() == 4);
  }
}

TEST_CASE("Any text falls into tokens, whether or not it is valid") {
  const auto kinds_in = [](std::string_view text) {
    std::string kinds;
    for (const TomlToken& token : tokens_of(text)) {
      kinds += std::string_view("kvhc.").at(static_cast<std::size_t>(token.kind));
    }
    return kinds;
  };
  CHECK(kinds_in("[[lane]]  # one\nkafka.\"linger.ms\" = 5") == "hck.v");
  CHECK(kinds_in("lost = [\n[1], 2]\n[expect]") == "k...v..v.h");
  CHECK(kinds_in(R"(a = { b = "#\"[" })") == "k..k.v.");
  CHECK(kinds_in("a = '''\n[b]\n'''\nc = 'open\nd = \"\\") == "k.vk.vk.v");
  CHECK(kinds_in(" \n").empty());
}

TEST_CASE("The text view wraps a long line, and a click lands on the word that is shown") {
  std::string words;
  for (int count = 0; count < 60; ++count) words += "word ";
  Editor window("description = \"" + words + "\"\nseed = 1234\n");
  window.press(ImGuiKey_T, ImGuiMod_Ctrl);
  const auto is_a_row = [&](const Transcript::Text& text) {
    return text.text.find("word") != std::string::npos && text.text.size() < words.size() / 2;
  };
  CHECK(std::ranges::count_if(window.shown.texts, is_a_row) == 3);
  window.click_on("1234");
  window.type("0");
  window.click("text.apply");
  CHECK(window.file_has("seed = 12034"));
}

TEST_CASE("A consumer is added and removed") {
  Editor window;
  window.click("all_settings");
  window.click("add_consumer");
  CHECK(window.session.explored().run.report.groups.size() == 2);
  window.click("client.remove");
  CHECK(window.session.explored().run.report.groups.size() == 1);
}

TEST_CASE("Lanes are added up to six, renamed, and removed down to two") {
  Editor window;
  window.click("view.Compare");
  window.click("add_lane");
  window.enter("lane.name", "On SQS");
  window.click("set.broker");
  window.click_on("sqs");
  CHECK(window.session.runs()->together->lanes.back()->lane.name == "On SQS");
  CHECK_FALSE(window.session.comparison()->broker());
  window.click("lane.add");
  window.click("lane.add");
  CHECK(window.lanes() == 6);
  CHECK_FALSE(window.shown.controls.contains("lane.add"));

  window.click("close");
  window.press(ImGuiKey_D);
  CHECK(window.shows("first difference: message 2"));
  for (const std::string name : {"Lane 6", "Lane 5", "At most once", "Exactly once"}) {
    window.click("remove." + name);
  }
  CHECK(window.lanes() == 2);
  CHECK_FALSE(window.shown.controls.contains("remove.On SQS"));
}

TEST_CASE("Text that does not load is kept to be mended, and the run stays") {
  Editor window;
  window.click("top.more");
  window.click_on("The scenario's text");
  window.press(ImGuiKey_End, ImGuiMod_Ctrl);
  window.type("atempt = 2");
  window.click("text.apply");
  CHECK(window.shows("mine.toml:8"));
  CHECK(window.report().total == 400);
  window.click("close");
  CHECK(window.session.files().has_unsaved_work());

  window.press(ImGuiKey_T, ImGuiMod_Ctrl);
  CHECK(window.shows("mine.toml:8"));
  SECTION("mended") {
    window.press(ImGuiKey_End, ImGuiMod_Ctrl);
    window.press(ImGuiKey_Home);
    window.press(ImGuiKey_RightArrow);
    window.type("t");
    window.press(ImGuiKey_Enter, ImGuiMod_Ctrl);
    CHECK(window.file_has("attempt = 2"));
    CHECK(window.report().total == 300);
  }
  SECTION("discarded") {
    window.click("text.discard");
    CHECK_FALSE(window.session.files().has_unsaved_work());
  }
}

}  // namespace
}  // namespace acklab::gui
