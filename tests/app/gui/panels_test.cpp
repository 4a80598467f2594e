#include "app/gui/look/line_breaks.hpp"
#include "app/gui/words/event_words.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/library.hpp"
#include "tests/app/gui/headless_window.hpp"

namespace acklab::gui {
namespace {

enum class Cutting : bool { never, allowed };

void look_through_the_run(HeadlessWindow& window, int looks, Cutting cutting = Cutting::allowed) {
  REQUIRE(window.session.error().empty());
  for (int look = 0; look <= looks; ++look) {
    window.transport().seek(window.session.comparison()->clock.length() * look / looks);
    window.frame();
    CAPTURE(look);
    window.check_for_blemishes();
    const auto cut = std::ranges::find(window.shown.texts, true, &Transcript::Text::shortened);
    if (cutting == Cutting::never && cut != window.shown.texts.end()) FAIL_CHECK(cut->text);
  }
}

TEST_CASE("The demo ends on 500, 800 and 600, with nothing cut short at any size") {
  HeadlessWindow window(demo_scenario());
  for (const ImVec2 size : {ImVec2(1280, 720), ImVec2(1600, 900), ImVec2(1920, 1080)}) {
    HeadlessWindow::resize(size);
    look_through_the_run(window, 40, Cutting::never);
    for (const char* words :
         {"500", "100 never charged", "800", "200 charged twice", "600", "correct", "twice", "late",
          "skipped", "5 redelivered", "request timeout"}) {
      CAPTURE(words);
      CHECK(window.shows(words));
    }
  }
}

TEST_CASE("A packet is named in its broker's words, in flight and when lost") {
  HeadlessWindow window(demo_scenario());
  window.transport().seek(sim::Instant{sim::milliseconds(20)});
  window.frame();
  CHECK(std::ranges::count(window.shown.texts, "offset commit", &Transcript::Text::text) == 2);
  CHECK_FALSE(window.shows("correct"));
  window.transport().seek(sim::Instant{sim::milliseconds(108)});
  window.frame();
  CHECK(window.shows("publish ack lost"));
}

TEST_CASE("Every bundled scenario draws cleanly from start to end") {
  HeadlessWindow window(demo_scenario(), {1280, 720});
  for (const scenario::SourceText& source : scenario::bundled_scenarios()) {
    CAPTURE(source.name);
    window.open(source);
    look_through_the_run(window, 9, Cutting::never);
  }
}

TEST_CASE("Crowded stages draw cleanly") {
  HeadlessWindow window(demo_scenario());
  for (const char* text : {
           "workload.messages = 0",
           "network.latency = \"0ms\"\nconsumer.work = \"0ms\"",
           "until = \"103ms\"\nworkload.amount = 1000000000",
           "workload = { messages = 1200, every = \"1ms\" }\nfault = [{ drop = \"publish-ack\", "
           "chance = 0.2 }]",
           "workload = { messages = 40, keys = 40 }\nconsumer.count = 60\nkafka.\"num.partitions\" "
           "= 60",
           "consumer.count = 3\nkafka = { \"num.partitions\" = 3, \"default.replication.factor\" = "
           "3 }",
           "broker = \"none\"\nconsumer.count = 2\nproducer = [{ name = \"web\" }, { name = "
           "\"app\", pattern = \"outbox\" }]",
           "broker = \"rabbitmq\"\nconsumer = [{ name = \"a-consumer-group-with-a-very-long-name\" "
           "},"
           " { name = \"mail\", handler = \"notify\" }, { name = \"bank\", handler = \"balance\", "
           "count = 2 }]",
           "lane = [{ name = \"a\" }, { name = \"b\", broker = \"sqs\" }, { name = \"c\", broker = "
           "\"none\" },"
           " { name = \"d\", broker = \"rabbitmq\" }, { name = \"e\" }, { name = \"f\" }]",
           "lane = [{ name = \"alone %s {}\" }]",
       }) {
    CAPTURE(text);
    window.open({"crowded", text});
    for (const ImVec2 size : {ImVec2(960, 540), ImVec2(1920, 1080), ImVec2(1000, 1600)}) {
      CAPTURE(size.x);
      HeadlessWindow::resize(size);
      look_through_the_run(window, 5);
    }
  }
}

TEST_CASE("Four lanes keep their stages in a small window, and mixed brokers get plain words") {
  HeadlessWindow window({"four", R"(
    fault = [{ drop = "publish-ack", message = 2 }]
    lane = [{ name = "RabbitMQ", broker = "rabbitmq" }, { name = "b", broker = "sqs" },
            { name = "c" }, { name = "d", broker = "none" }])"},
                        {1280, 720});
  look_through_the_run(window, 9);
  const auto count = [&](const char* words) {
    return std::ranges::count(window.shown.texts, words, &Transcript::Text::text);
  };
  CHECK(count("Producer") == 4);
  CHECK(count("publish ack 2") > 0);
  CHECK_FALSE(window.shows("publish confirm 2"));
  CHECK_FALSE(window.shows("RabbitMQ ·"));
}

TEST_CASE("The mouse and the keyboard work the transport") {
  HeadlessWindow window(demo_scenario());
  Transport& transport = window.transport();
  window.click("play");
  CHECK(transport.is_playing());
  window.press(ImGuiKey_Space);
  CHECK_FALSE(transport.is_playing());
  window.click("step_forward");
  CHECK_FALSE(transport.is_at_start());
  window.press(ImGuiKey_LeftArrow);
  CHECK(transport.is_at_start());
  window.press(ImGuiKey_PageDown);
  CHECK(transport.now() == window.session.comparison()->markers.front().time);
  window.click("marker.3");
  CHECK(transport.now() == window.session.comparison()->markers.at(3).time);
  window.click("scrubber");
  CHECK(std::abs(transport.position() / window.session.comparison()->clock.length() - 0.5) < 0.01);
  window.click("speed");
  window.click("speed.5");
  CHECK(transport.speed() == 4);
  window.press(ImGuiKey_Minus);
  CHECK(transport.speed() == 2);
  window.press(ImGuiKey_T);
  CHECK(window.chrome().theme == Theme::dark);
}

TEST_CASE("A key keeps its modifier, though both are let go before the next frame") {
  HeadlessWindow window(demo_scenario());
  ImGuiIO& io = ImGui::GetIO();
  io.AddKeyEvent(ImGuiMod_Ctrl, true);
  window.frame();
  io.AddKeyEvent(ImGuiKey_T, true);
  io.AddKeyEvent(ImGuiMod_Ctrl, false);
  io.AddKeyEvent(ImGuiKey_T, false);
  window.settle();
  CHECK(window.chrome().theme == Theme::light);
  CHECK(window.shows("Apply"));
  CHECK_FALSE(io.KeyCtrl);
}

TEST_CASE("A fault is added from the form, removed from the list, and undone") {
  HeadlessWindow window(demo_scenario());
  const auto plan_size = [&] { return window.session.comparison()->base.faults.size(); };
  window.click("faults");
  window.click("verb.Crash");
  window.click("message");
  window.press(ImGuiKey_Escape);
  REQUIRE(window.chrome().faults_open);
  window.click("message");
  window.click("message.2");
  CHECK(window.shows("[[fault]]"));
  window.click("add");
  CHECK(window.file_has("message = 3"));
  CHECK_FALSE(window.chrome().faults_open);
  CHECK(plan_size() == 4);
  CHECK_FALSE(window.shows("Six orders"));

  window.press(ImGuiKey_F);
  CHECK_FALSE(window.shown.controls.contains("add"));  // it is in the plan already
  window.click("remove.0");
  CHECK(plan_size() == 3);
  window.press(ImGuiKey_Escape);
  window.click("undo");
  window.press(ImGuiKey_Z, ImGuiMod_Ctrl);
  CHECK(window.shows("Six orders"));
}

TEST_CASE("A scenario is found by typing, and keys typed there are not shortcuts") {
  HeadlessWindow window({"other", "title = \"Another\""});
  window.press(ImGuiKey_O);
  window.type("zebras");
  CHECK(window.shows("No scenario"));
  window.press(ImGuiKey_T);
  CHECK(window.chrome().theme == Theme::light);
  window.press(ImGuiKey_Escape);
  window.click("top.open");
  window.type("three promises");
  SECTION("Enter") {
    window.press(ImGuiKey_Enter);
  }
  SECTION("a click") {
    window.click("entry.basics/three-faults");
  }
  CHECK_FALSE(window.chrome().library_open);
  CHECK(window.shows("Six orders"));
}

TEST_CASE("The broker can be switched, and an error leaves the run on show") {
  HeadlessWindow window(demo_scenario());
  window.click("broker.RabbitMQ");
  CHECK(window.shows("RABBITMQ"));
  window.open({"bad.toml", "brokr = 1"});
  CHECK((window.shows("bad.toml:1") && window.shows("RABBITMQ")));
  window.check_for_blemishes();
  window.click("dismiss");
  CHECK_FALSE(window.shows("bad.toml:1"));
}

TEST_CASE("A fault is added by chance") {
  HeadlessWindow window({"many", "workload.messages = 40"});
  window.click("faults");
  window.click("which");
  window.click_on("any, 25%");
  window.click("add");
  CHECK(window.file_has("drop = \"publish\"\nchance = 0.25"));
  CHECK(window.session.comparison()->lanes.front()->run.report.last_group().lost.size() > 1);
}

TEST_CASE("A click on a count says why, one message after another") {
  HeadlessWindow window(demo_scenario());
  window.press(ImGuiKey_End);
  window.click("why_duplicates.At least once");
  CHECK(window.shows("Why was 2 charged twice?"));
  window.click("why_duplicates.At least once");
  CHECK(window.shows("Why was 5 charged twice?"));
}

TEST_CASE("Lanes that end alike show their latency") {
  HeadlessWindow window(demo_scenario());
  window.press(ImGuiKey_End);
  CHECK_FALSE(window.shows("p99"));
  window.open({"tie", "lane = [{ name = 'a' }, { name = 'b', consumer.work = '50ms' }]"});
  window.press(ImGuiKey_End);
  CHECK((window.shows("p99 19 ms") && window.shows("p99 59 ms")));
}

TEST_CASE("Every dialog draws cleanly, with nothing cut short") {
  HeadlessWindow window(demo_scenario(), {1280, 720});
  for (bool Chrome::* dialog : {&Chrome::library_open, &Chrome::settings_open, &Chrome::faults_open,
                                &Chrome::text_open, &Chrome::shortcuts_open}) {
    window.chrome().*dialog = true;
    window.settle();
    // The dialog is drawn last, from its heading on.
    const Rect close = window.shown.controls.at("close");
    auto& texts = window.shown.texts;
    const auto heading = std::ranges::find_if(texts.rbegin(), texts.rend(), [&](const auto& text) {
      return text.box.top < close.bottom && text.clip.top < close.top;
    });
    texts.erase(texts.begin(), std::prev(heading.base()));
    CAPTURE(texts.front().text);
    window.check_for_blemishes();
    CHECK(std::ranges::count(texts, true, &Transcript::Text::shortened) == 0);
    window.click("close");
  }
}

TEST_CASE("Lines break at spaces only, and never inside a duration or before a last number") {
  const auto broken = [](std::string_view text, float width) {
    return with_line_breaks(
        text, width, [](std::string_view piece) { return static_cast<float>(piece.size()); });
  };
  CHECK(broken("since producer.resends is none", 18) == "since\nproducer.resends\nis none");
  CHECK(broken("down for 20 s, and more", 11) == "down for\n20 s, and\nmore");
  CHECK(broken("the reply for 1", 13) == "the reply\nfor 1");
  CHECK(broken("one\n\ntwo", 10) == "one\n\ntwo");
  CHECK(broken("ééé", 3) == "é\né\né");
  CHECK(broken("{id = 3, attempt = 1}", 18) == "{id = 3,\nattempt = 1}");
  CHECK(broken("ab", 0) == "a\nb");
}

TEST_CASE("With no broker, a fault also names its packet as the stage does") {
  HeadlessWindow window(
      {"test", "broker = 'none'\nfault = [{ drop = 'publish-ack', message = 2 }]"});
  window.session.show(View::explore);
  window.settle();
  CHECK(window.shows("Drop the publish ack for 2 (the response)"));
  window.click("broker.Kafka");
  CHECK_FALSE(window.shows("(the "));
}

TEST_CASE("Every packet, step and cause has its words") {
  for (const sim::SiteInfo& site : sim::all_sites) {
    if (site.kind == sim::SiteKind::step) {
      CHECK_FALSE(scenario::step_words(site.site, "window.step.").empty());
    } else {
      CHECK(text::has_phrase("window.packet." + std::string(site.name)));
    }
  }
  for (std::uint8_t cause = 0; cause <= sim::Code(messaging::Cause::passed_over).number();
       ++cause) {
    CHECK_FALSE(cause_words(static_cast<messaging::Cause>(cause)).empty());
  }
}

}  // namespace
}  // namespace acklab::gui
