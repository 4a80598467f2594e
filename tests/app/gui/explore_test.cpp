#include <filesystem>

#include <catch2/generators/catch_generators.hpp>

#include "app/gui/pacer.hpp"
#include "app/gui/preferences.hpp"
#include "core/scenario/library.hpp"
#include "tests/app/gui/headless_window.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::gui {
namespace {

constexpr sim::Instant at_millis(std::int64_t count) {
  return {sim::milliseconds(count)};
}

struct Explorer : HeadlessWindow {
  explicit Explorer(const std::string& text = "workload.messages = 3", ImVec2 size = {1280, 720})
      : HeadlessWindow({"test", text}, size) {
    session.show(View::explore);
    settle();
  }

  void go_to(sim::Instant instant) {
    transport().seek(instant);
    frame();
  }
};

TEST_CASE("A click on an ack that is on its way drops it, and play goes on to the duplicate") {
  Explorer window;
  window.go_to(at_millis(108));
  window.transport().play();
  window.click("wire.broker.producer");
  CHECK_FALSE(window.transport().is_playing());
  CHECK(window.shows("drop = \"publish-ack\", message = 2"));
  window.click_on("Drop the publish ack for 2");
  CHECK(window.file_has("drop = \"publish-ack\"\nmessage = 2"));
  CHECK(window.session.selected() == scenario::MessageId{2});
  CHECK((window.transport().is_playing() && window.transport().now() < at_millis(108)));
  window.session.update(PlayTime{100});
  window.frame();
  CHECK(window.shows("100 charged twice"));
  window.press(ImGuiKey_Z, ImGuiMod_Ctrl);
  CHECK(window.report().duplicates == 0);
}

TEST_CASE("An empty wire stands for its last packet, and the menu goes on to the others") {
  Explorer window;
  window.go_to(sim::never);
  window.click("wire.broker.consumer");
  CHECK(window.shows("Repeat the delivery of 3"));
  window.click("hand.earlier");
  window.click("hand.length.10 s");
  CHECK(window.transport().now() == at_millis(108));
  window.click_on("Repeat the delivery of 2");
  CHECK(window.file_has("duplicate = \"deliver\"\nmessage = 2\nby = \"10s\""));
  CHECK(window.report().duplicates == 1);

  window.go_to(at_millis(108));
  window.click("wire.broker.consumer");
  CHECK(window.shows("(in the plan)"));
}

TEST_CASE("A node tells its state, and can be crashed, in either view") {
  Explorer window;
  window.session.show(GENERATE(View::explore, View::compare));
  window.go_to(at_millis(112));
  window.hover("node.consumer");
  CHECK(window.shows("In its buffer"));
  window.click("node.consumer");
  window.click_on("Crash the consumer after the effect of");
  CHECK(window.file_has("crash = \"consumer\"\nstep = \"after-effect\"\nmessage = 2"));
  window.go_to(at_millis(621));
  window.hover("node.consumer");
  CHECK(window.shows("crashed, for "));
}

TEST_CASE("A message is sent, and dead letters are redriven") {
  Explorer window(
      "broker = 'sqs'\nsqs.maxReceiveCount = 1\nfault = [{ fail = 'handler', message = 2 }]");
  window.go_to(sim::never);
  CHECK(window.shows("1 dead-lettered"));
  window.click("send");
  CHECK((window.report().sent == 6 && window.report().dead_lettered.size() == 1));
  window.go_to(sim::never);
  window.click("by_hand");
  window.click_on("Redrive");
  CHECK((window.report().total == 600 && window.report().dead_lettered.empty()));
}

TEST_CASE("The keyboard alone strikes a packet, picks a message, a tab and a zoom") {
  Explorer window;
  window.go_to(at_millis(106));
  window.press(ImGuiKey_H);
  window.press(ImGuiKey_Enter);
  window.press(ImGuiKey_DownArrow);
  window.press(ImGuiKey_Enter);
  CHECK(window.file_has("delay = \"publish\"\nmessage = 2"));

  window.press(ImGuiKey_Period);
  CHECK(window.session.selected() == scenario::MessageId{3});
  window.press(ImGuiKey_Period);
  window.press(ImGuiKey_Comma);
  CHECK(window.session.selected() == scenario::MessageId{3});
  window.press(ImGuiKey_2);
  CHECK(window.shows("Latency"));
  window.press(ImGuiKey_Z);
  CHECK_FALSE(window.shows("Latency"));
  window.press(ImGuiKey_X);
  CHECK((window.shows("Latency") && !window.shown.controls.contains("node.producer")));
  window.press(ImGuiKey_Equal, ImGuiMod_Ctrl);
  CHECK(window.shows("125%"));
  window.press(ImGuiKey_0, ImGuiMod_Ctrl);
  CHECK(window.shows("100%"));
  window.press(ImGuiKey_V);
  CHECK(window.session.view() == View::compare);
}

TEST_CASE("Tab reaches the controls of the page, and Escape gives the keys back") {
  Explorer window;
  const auto has_focus = [&](const std::string& control) {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    ImGuiWindow* focused = context.NavWindow;
    return ImGui::WindowRectRelToAbs(focused, focused->NavRectRel[0])
        .Contains(window.shown.controls.at(control).centre());
  };
  for (const char* control : {"node.consumer", "tab.events"}) {
    CAPTURE(control);
    for (int presses = 0; presses == 0 || !has_focus(control); ++presses) {
      REQUIRE(presses < 80);
      window.press(ImGuiKey_Tab);
    }
  }
  window.press(ImGuiKey_Space);
  CHECK((window.chrome().tab == Tab::events && !window.transport().is_playing()));
  window.press(ImGuiKey_Escape);
  window.press(ImGuiKey_Space);
  CHECK(window.transport().is_playing());
}

TEST_CASE("The event list is searched, and moves the cursor and the selection") {
  Explorer window("workload.messages = 300");
  window.press(ImGuiKey_Slash);
  window.type("message 271 takes effect");
  CHECK(window.shows("1 event"));
  window.press(ImGuiKey_T);
  CHECK(window.chrome().theme == Theme::light);
  window.click_on("Message 271 takes effect");
  CHECK(window.session.selected() == scenario::MessageId{271});
  CHECK(window.transport().now() == at_millis(27'019));

  window.click("events.search");
  window.press(ImGuiKey_A, ImGuiMod_Ctrl);
  window.type("takes effect");
  window.press(ImGuiKey_Enter);
  CHECK(window.shows("300 events"));
  window.press(ImGuiKey_UpArrow);
  CHECK(window.session.selected() == scenario::MessageId{270});
  window.click("events.scope.Message 270");
  CHECK(window.shows("1 event"));
}

TEST_CASE("A click in a plot moves the cursor") {
  Explorer window("workload.messages = 101");
  window.click("tab.plots");
  window.click("plot.rows");
  CHECK((window.transport().now() > at_millis(4900) && window.transport().now() < at_millis(5100)));
  CHECK((window.shows("50 in payments") || window.shows("51 in payments")));
}

TEST_CASE("The stage shows assignments, buffers, timers and replicas") {
  Explorer window("consumer.count = 3\nkafka.'num.partitions' = 2");
  CHECK((window.shows("p0") && window.shows("p1") && window.shows("no partition")));
  window.open(
      {"prefetch", "broker = 'rabbitmq'\nconsumer.work = '1s'\nrabbitmq.prefetch_count = 3"});
  window.go_to(at_millis(500));
  CHECK((window.shows("buffer") && window.shows("unacked")));
  window.open({"timer", "broker = 'sqs'\nworkload.messages = 1\nconsumer.work = '20s'"});
  window.go_to(at_millis(12'500));
  CHECK(window.shows("invisible 18 s"));
  window.open({"replicas",
               "kafka.'default.replication.factor' = 3\n"
               "fault = [{ cut = ['broker-1', 'broker-3'], at = '150ms' }]"});
  window.go_to(sim::never);
  const auto point_at_label = [&](const std::string& node) {
    const Rect row = window.shown.controls.at("node." + node);
    ImGui::GetIO().AddMousePosEvent(row.left + 20, row.centre().y);
    window.settle();
  };
  point_at_label("broker-3");
  CHECK(window.shows("holds 2, out of sync"));
  point_at_label("broker-1");
  CHECK(window.shows("holds 8, leader, high watermark 8"));
}

TEST_CASE("The splitter shares out the height, and zooming in folds a side column away") {
  Explorer window;
  const ImVec2 grip = window.shown.controls.at("splitter").centre();
  window.drag(grip, grip + ImVec2(0, 100));
  CHECK(std::abs(window.shown.controls.at("splitter").centre().y - grip.y - 100) < 2);
  window.click("zoom");
  window.click("zoom.4");
  CHECK(window.shows("order breaks"));
  window.click("rail.settings");
  CHECK_FALSE(window.shows("order breaks"));
}

TEST_CASE("Every scenario's stage, plots and events draw cleanly") {
  std::vector<scenario::SourceText> sources = scenario::bundled_scenarios();
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(ACKLAB_SOURCE_DIR "/tests/acceptance")) {
    if (entry.path().extension() == ".toml")
      sources.push_back(scenario::open_scenario(entry.path()));
  }
  REQUIRE(sources.size() > 100);
  Explorer window;
  for (const scenario::SourceText& source : sources) {
    window.session.open({.source = source}, sim::Instant{});
    window.session.wait_for_run();
    CAPTURE(source.name, window.session.error());
    REQUIRE(window.session.error().empty());
    window.frame();
    const std::span<const Tab> tabs = tabs_of(window.chrome().lab);
    for (int look = 1; look <= 6; ++look) {
      window.chrome().show(tabs[static_cast<std::size_t>(look) % tabs.size()]);
      window.transport().seek(window.session.comparison()->clock.length() * look / 6);
      window.frame();
      window.check_for_blemishes();
    }
  }
}

TEST_CASE("The theme and the zoom are kept between starts") {
  const testing::TemporaryFolder folder;
  const auto next_start = [&] {
    Chrome chrome;
    const Preferences preferences(folder.path("state"), chrome);
    return chrome;
  };
  {
    Chrome chrome;
    Preferences preferences(folder.path("state"), chrome);
    preferences.keep({.theme = Theme::dark, .zoom = 1.25F});
  }
  CHECK((next_start().theme == Theme::dark && next_start().zoom == 1.25F));
  folder.write("state/look", "zoom = 0\r\nnonsense\r\nTheme = Dark\r\n");
  CHECK((next_start().theme == Theme::dark && next_start().zoom == 1));
}

TEST_CASE("A paused window draws nothing until something happens") {
  Explorer window;
  Pacer pacer;
  // The window's loop. Returns the frames that it builds before it sleeps.
  const auto frames_until_sleep = [&] {
    constexpr PlayTime tick{0.1};
    int frames = 0;
    for (pacer.stir(); !pacer.may_sleep(); ++frames) {
      REQUIRE(frames < 1000);
      window.session.update(tick);
      window.frame();
      pacer.pass(tick);
      if (window.is_in_motion()) pacer.stir();
    }
    return frames;
  };
  for (const Tab tab : {Tab::sequence, Tab::plots, Tab::tables, Tab::events}) {
    window.chrome().show(tab);
    window.settle();
    CHECK(frames_until_sleep() <= 8);
  }
  window.transport().play();
  CHECK(frames_until_sleep() > 8);
  CHECK(window.transport().is_at_end());
}

}  // namespace
}  // namespace acklab::gui
