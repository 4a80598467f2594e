#include "app/gui/present/talk.hpp"
#include "app/gui/session/library.hpp"
#include "core/scenario/library.hpp"
#include "core/text/language.hpp"
#include "tests/app/gui/headless_window.hpp"
#include "tests/optimised.hpp"

namespace acklab::gui {
namespace {

std::string lost_ack_plan() {
  return R"(
  workload.messages = 3
  [[fault]]
  drop = "publish-ack"
  message = 2
)";
}

std::string written_stop(const std::string& place, const std::string& caption) {
  return "[[stop]]\n" + place + "\ncaption = '" + caption + "'\n";
}

std::vector<Slide> slides_for(const std::string& text) {
  return slides_of(*compare({.source = {"talk", text}}));
}

struct Lectern : HeadlessWindow {
  explicit Lectern(const scenario::SourceText& source, ImVec2 size = {1280, 720})
      : HeadlessWindow(source, size) {
    press(ImGuiKey_F5);
  }

  // With no wait for the play.
  void next_stop() {
    press(ImGuiKey_PageDown);
    if (transport().is_playing()) press(ImGuiKey_PageDown);
  }
  bool is_hiding() const {
    return std::ranges::count(shown.texts, "?", &Transcript::Text::text) > 0;
  }
  bool is_at_last_slide() const { return shows(text::phrase("present.prompt.over")); }

  // Returns how many slides there were.
  int check_every_slide() {
    for (int count = 1;; ++count) {
      CAPTURE(count);
      check_for_blemishes();
      for (const Transcript::Text& text : shown.texts) {
        CAPTURE(text.text);
        CHECK_FALSE((text.shortened && text.box.height() > ImGui::GetIO().DisplaySize.y / 50));
        CHECK(text.box.bottom <= ImGui::GetIO().DisplaySize.y);
      }
      if (is_at_last_slide()) return count;
      REQUIRE(count < 60);
      next_stop();
    }
  }
};

TEST_CASE("With no stops, a talk has an opening, each fault, a question and the results",
          "[present]") {
  const std::vector<Slide> slides = slides_for("description = 'The moral.'" + lost_ack_plan() +
                                               "[[fault]]\ndrop = 'ack'\nmessage = 9");
  REQUIRE(slides.size() == 4);
  CHECK(slides[0].at == sim::Instant{});
  CHECK(slides[1].caption.find("Drop the publish ack for 2") != std::string::npos);
  CHECK(slides[1].at == sim::Instant{sim::milliseconds(108)});
  CHECK((slides[2].at == slides[3].at && slides[2].at > slides[1].at));
  CHECK(std::ranges::count(slides, true, &Slide::shows_results) == 1);
  CHECK((slides[3].shows_results && slides[3].caption == "The moral."));
}

TEST_CASE("Stops come in order of time, and follow what they are at through an edit", "[present]") {
  const std::string stops = written_stop("at = '9h'", "late") +
                            written_stop("at = 'first-anomaly'\nreveal = true", "harm") +
                            written_stop("fault = 1", "fault") +
                            written_stop("at = '0s'", "start") +
                            written_stop("at = 'first-anomaly'\nlane = 3", "never");
  const std::vector<Slide> slides = slides_for(lost_ack_plan() + stops);
  std::string captions;
  for (const Slide& slide : slides) captions += slide.caption + (slide.shows_results ? "! " : " ");
  CHECK(captions == "start fault harm! late! ");

  const std::vector<Slide> slower = slides_for("workload.every = '1s'" + lost_ack_plan() + stops);
  CHECK(slower[1].at - slides[1].at == sim::milliseconds(900));
}

TEST_CASE("A talk plays to each stop, skips, goes back and blanks", "[present]") {
  const auto comparison = compare({.source = {"talk", lost_ack_plan()}});
  Transport transport(comparison);
  Talk talk(slides_of(*comparison), 0);
  const auto pass = [&](double seconds) {
    transport.advance(PlayTime{seconds});
    talk.follow(transport);
  };
  talk.obey(Click::back, transport);
  talk.obey(Click::next, transport);
  pass(0.5);
  CHECK((talk.is_playing() && &talk.reached() == talk.slides().data()));

  SECTION("It waits exactly at the stop") {
    pass(1000);
    pass(1);
    CHECK((transport.now() == talk.slides()[1].at && !transport.is_playing()));
  }
  SECTION("A click during play goes to that stop, and no further") {
    talk.obey(Click::next, transport);
    CHECK((talk.position() == 1 && transport.now() == talk.slide().at && !talk.is_playing()));
  }
  SECTION("Back during play returns to where it set out") {
    talk.obey(Click::back, transport);
    CHECK((talk.position() == 0 && transport.is_at_start()));
  }
  SECTION("Time stands while the screen is blank, and the click that ends that does no more") {
    const sim::Instant then = transport.now();
    talk.obey(Click::blank, transport);
    pass(5);
    CHECK((talk.is_blank() && transport.now() == then));
    talk.obey(Click::next, transport);
    CHECK((!talk.is_blank() && talk.is_playing() && transport.now() == then));
  }
  SECTION("It stays on its last slide") {
    for (int count = 0; count < 20; ++count) talk.obey(Click::next, transport);
    CHECK((talk.is_over() && transport.is_at_end() && talk.reached().shows_results));
    talk.obey(Click::restart, transport);
    CHECK((transport.is_at_start() && !talk.reached().shows_results));
  }
}

TEST_CASE("Results that a stop reveals stay hidden on the way to it", "[present]") {
  Lectern window({"talk", lost_ack_plan() + written_stop("at = 'end'\nreveal = true", "There.")});
  window.press(ImGuiKey_PageDown);
  CHECK((window.transport().is_playing() && window.is_hiding() && !window.shows("There.")));
  window.session.update(PlayTime{1000});
  window.settle();
  CHECK((window.shows("There.") && window.shows("100 charged twice") && !window.is_in_motion()));
}

TEST_CASE("Nothing gives the outcome away before the reveal, in any lab", "[present]") {
  struct Secrets {
    const char* scenario;
    std::vector<std::string> words;
  };
  for (const auto& [name, secrets] :
       {Secrets{"three-faults", {"500", "800", "correct", "twice", "copy", "skipped", "promises"}},
        Secrets{"partial-commit", {"1,760,000", "correct", "twice", "partial commit"}},
        Secrets{"compactor-crash", {"15,000", "missing", "copy", "unchanged", "halfway"}}}) {
    CAPTURE(name);
    Lectern window(scenario::open_scenario(name));
    for (; window.is_hiding(); window.next_stop()) {
      for (const std::string& secret : secrets) {
        CAPTURE(secret);
        CHECK_FALSE(window.shows(secret));
      }
    }
    for (const std::string& secret : secrets) {
      CAPTURE(secret);
      CHECK(window.shows(secret));
    }
    window.press(ImGuiKey_PageUp);
    CHECK(window.is_hiding());
    window.next_stop();
    window.next_stop();
    CHECK(window.shows("Why "));
    window.press(ImGuiKey_Escape);
    CHECK_FALSE(window.is_hiding());
  }
}

TEST_CASE("A clicker's keys drive a talk, and no key or click edits the scenario", "[present]") {
  HeadlessWindow window(demo_scenario());
  window.session.show(View::explore);
  window.click("top.present");
  REQUIRE((window.chrome().is_presenting && window.shows("Six orders of 100 go")));
  for (const auto& [next, back] :
       {std::pair(ImGuiKey_PageDown, ImGuiKey_PageUp), std::pair(ImGuiKey_Space, ImGuiKey_UpArrow),
        std::pair(ImGuiKey_RightArrow, ImGuiKey_LeftArrow)}) {
    window.press(next);
    window.press(next);
    CHECK((window.shows("What does the producer know?") && window.shows("publish ack lost")));
    CHECK(window.session.selected().value == 2);
    window.press(back);
    CHECK(window.transport().is_at_start());
  }
  for (const ImGuiKey key : {ImGuiKey_B, ImGuiKey_Period}) {
    window.press(key);
    CHECK(window.shown.texts.empty());
    window.press(key);
    CHECK(window.shows("Six orders"));
  }
  for (const ImGuiKey key : {ImGuiKey_N, ImGuiKey_S, ImGuiKey_F, ImGuiKey_End}) window.press(key);
  window.click_on("Producer");
  window.click_on("Producer");
  CHECK_FALSE((window.chrome().by_hand || window.session.can_undo()));
  CHECK(window.shows("What does the producer know?"));

  window.press(ImGuiKey_Escape);
  CHECK((!window.chrome().is_presenting && window.session.view() == View::explore));
  window.press(ImGuiKey_F5, ImGuiMod_Shift);
  CHECK(window.shows("What does the producer know?"));
  window.press(ImGuiKey_Escape);
  window.press(ImGuiKey_F5);
  CHECK(window.shows("Six orders of 100 go"));
}

TEST_CASE("Every stop of a bundled scenario is made, in the order of its file", "[present]") {
  int talks = 0;
  for (const scenario::SourceText& source : scenario::bundled_scenarios()) {
    if (source.text.find("[[stop]]") == std::string::npos) continue;
    CAPTURE(source.name);
    const auto comparison = compare({.source = source});
    CHECK(std::ranges::equal(slides_of(*comparison), comparison->stops, {}, &Slide::caption,
                             &scenario::TalkStop::caption));
    ++talks;
  }
  CHECK(talks >= 9);
}

TEST_CASE("Talks draw cleanly, with one lane to six and the longest captions", "[present]") {
  std::string six = lost_ack_plan();
  for (const char* broker : {"kafka", "rabbitmq", "sqs", "none", "kafka", "sqs"}) {
    six += std::string("[[lane]]\nbroker = '") + broker + "'\n";
  }
  std::string caption;
  while (caption.size() < 290) caption += "Wide words ";
  six += written_stop("fault = 1", caption) + written_stop("at = 'end'\nlane = 6", caption);
  std::vector<scenario::SourceText> sources{{"six", six}};
  for (const char* name : {"dual-write", "where-to-mark", "run-twice", "small-files"}) {
    sources.push_back(scenario::open_scenario(name));
  }
  if (!testing::is_optimised) sources.resize(2);
  for (const scenario::SourceText& source : sources) {
    for (const ImVec2 size : {ImVec2(1024, 768), ImVec2(1920, 1080)}) {
      CAPTURE(source.name, size.x);
      text::use_language(size.x < 1280 ? text::Language::indonesian : text::Language::english);
      CHECK(Lectern(source, size).check_every_slide() >= 3);
    }
  }
}

TEST_CASE("The size of its chips does not tell which lane will store a copy", "[present]") {
  Lectern window(demo_scenario());
  window.next_stop();
  std::vector<float> heights;
  for (const auto& [name, box] : window.shown.anchors) {
    if (name == "message.1") heights.push_back(std::round(box.height()));
  }
  REQUIRE(heights.size() == 3);
  CHECK(std::ranges::count(heights, heights.front()) == 3);
}

}  // namespace
}  // namespace acklab::gui
