#include "core/export/export.hpp"

#include <algorithm>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/export/atomic_file.hpp"
#include "core/export/picture/bitmap.hpp"
#include "core/export/picture/poster.hpp"
#include "core/export/plain_text.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/load.hpp"
#include "core/scenario/spelling.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::exports {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

constexpr const char* lost_ack =
    "workload.messages = 3\nfault = [{ drop = 'publish-ack', message = 2 }]\n";

struct Exported {
  explicit Exported(const std::string& text)
      : scenario(scenario::load({"test", text}).base.scenario),
        run(analysis::run(scenario, sim::Keep::trace)) {}

  std::string as(const std::string& name, Request request = {.title = "A title"}) const {
    request.path = folder.path(name);
    export_run(scenario, run, request);
    return folder.read(name);
  }

  testing::TemporaryFolder folder;
  scenario::Scenario scenario;
  analysis::Run run;
};

// Notes where each text lands, and whether it had to be shortened.
class Proofreader final : public PictureSurface {
 public:
  void text(const Box& box, std::string_view text, Font font, Colour, Anchor anchor) override {
    const TextLine line = set_line(box, text, font, anchor);
    const Box ink{line.start.x, line.start.y - font.em * 0.75F, line.start.x + line.width,
                  line.start.y + font.em * 0.22F};
    if (line.letters != letters_of(text)) FAIL("shortened: " << text);
    for (const Box& other : taken) {
      if (ink.left < other.right && other.left < ink.right && ink.top < other.bottom &&
          other.top < ink.bottom) {
        FAIL("overlaps another text: " << text);
      }
    }
    taken.push_back(ink);
  }
  void fill(const Box&, Colour, float) override {}
  void polygon(std::span<const Point>, Colour) override {}
  void stroke(std::span<const Point>, const Pen&) override {}

  std::vector<Box> taken;
};

TEST_CASE("A picture has its title, outcome, faults and a legend of what it shows") {
  const std::string svg = Exported(lost_ack).as("a.svg", {.title = "A title", .lane = "Retry"});
  for (const char* words :
       {">A title<", ">Kafka · Retry · seed 1<", "Charged 400 for orders worth 300",
        "Drop the publish ack for 2", ">publish ack 2 lost<", ">twice<", ">applied twice<",
        ">30 s pass: the producer waits for request.timeout.ms<", ">lost on the network<"}) {
    CHECK_THAT(svg, ContainsSubstring(words));
  }
  CHECK_THAT(svg, !ContainsSubstring(">crashed<"));
}

TEST_CASE("Harm that the money does not show is still in the heading") {
  for (const auto& [name, words] :
       {std::pair{"phantom-event", "never committed by the producer: 1."},
        {"claim-outlives-worker", "Dead letters: 1."},
        {"competing-consumers", "Order breaks: 1."}}) {
    const Exported exported(scenario::open_scenario(name).text);
    const auto sequence = analysis::sequence::sequence_of(exported.scenario, exported.run);
    const Heading::Outcome outcome = heading_of(lay_out(sequence), name, "").outcomes.front();
    CHECK_THAT(outcome.words, ContainsSubstring("0 twice, 0 never") && ContainsSubstring(words));
    CHECK_FALSE(outcome.is_harmless);
  }
}

TEST_CASE("An SVG draws its own letters, and leaves those that it lacks to the viewer") {
  const Exported exported(lost_ack);
  const std::string drawn = exported.as("a.svg", {.title = "Zed"});
  CHECK_THAT(drawn, ContainsSubstring(R"(-5a" d="M)") &&
                        ContainsSubstring(R"(fill-opacity="0" font-weight="600">Zed<)"));
  CHECK_THAT(exported.as("a.svg", {.title = "支払"}),
             ContainsSubstring(">支払</text>") &&
                 !ContainsSubstring(R"(fill-opacity="0" font-weight="600">支払<)"));
}

TEST_CASE("A picture says what it leaves out, and takes the theme") {
  Request request{.theme = Theme::dark, .filter = {.message = {2}, .to = {sim::seconds(1)}}};
  request.filter.toggle(analysis::sequence::Topic::acks);
  const std::string svg = Exported(lost_ack).as("a.SVG", request);
  CHECK_THAT(svg, ContainsSubstring("message 2 only · up to 1.000 s · not shown: Offset commit"));
  CHECK_THAT(svg, !ContainsSubstring("publish 1") && !ContainsSubstring("publish 2 again"));
  CHECK_THAT(svg, ContainsSubstring(R"(fill="#1a202b")"));
}

TEST_CASE("No text of a picture is shortened, overlaps another or leaves the page") {
  for (const char* name : {"three-faults", "acks-1-failover", "claim-outlives-worker",
                           "relay-replays", "transactions", "zombie-consumer"}) {
    CAPTURE(name);
    const Exported exported(scenario::open_scenario(name).text);
    const auto sequence = analysis::sequence::sequence_of(exported.scenario, exported.run);
    const Layout layout = lay_out(sequence);
    Proofreader page;
    const Poster poster(layout, heading_of(layout, name, ""), Theme::light, page);
    poster.paint(page);
    CHECK(page.taken.size() > layout.rows.size());
    CHECK(std::ranges::all_of(page.taken, [&](const Box& box) {
      return box.left > 0 && box.top > 0 && box.right < poster.size().x &&
             box.bottom < poster.size().y;
    }));
  }
}

TEST_CASE("A bitmap fills, strokes, dashes and writes where it is told to") {
  constexpr Colour white = 0xFFFFFFFF;
  constexpr Colour red = 0xFF0000FF;
  Bitmap bitmap({60, 60}, 2);
  bitmap.fill({-5, -5, 70, 70}, white, 0);
  bitmap.fill({0, 0, 20, 20}, red, 8);
  CHECK(bitmap.pixel(20, 20) == red);
  CHECK(bitmap.pixel(1, 1) == white);
  bitmap.line({0, 30}, {90, 30}, {red, 4, 10});
  CHECK(bitmap.pixel(10, 60) == red);
  CHECK(bitmap.pixel(26, 60) == white);
  CHECK(bitmap.pixel(44, 60) == red);
  CHECK(bitmap.pixel(10, 66) == white);
  bitmap.text({30, 38, 60, 60}, "T", {Face::bold, 20}, red, Anchor::centre);
  CHECK(bitmap.pixel(90, 104) == red);
  CHECK(bitmap.pixel(80, 104) == white);
}

TEST_CASE("A PNG is the SVG's page at twice its size") {
  const Exported exported("workload.messages = 1");
  const std::string png = exported.as("a.png");
  REQUIRE_THAT(png, StartsWith("\x89PNG"));
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(png.at(at)); };
  const int width = byte(18) * 256 + byte(19);
  CHECK_THAT(exported.as("a.svg"), ContainsSubstring("width=\"" + std::to_string(width / 2) + '"'));
}

TEST_CASE("Mermaid has the same rows in the same words") {
  const std::string text = Exported(lost_ack).as("a.mmd");
  CHECK_THAT(text,
             StartsWith("sequenceDiagram\n    title A title\n    participant n1 as Producer\n"));
  for (const char* line :
       {"n1->>n2: publish 2\n    n2--xn1: publish ack 2 lost\n",
        "Note over n1,n4: 30 s pass: the producer waits for request.timeout.ms\n",
        "n3->>n4: insert 2\n    Note right of n4: twice\n"}) {
    CHECK_THAT(text, ContainsSubstring(line));
  }
}

TEST_CASE("A table has a line for each record, with names for its numbers") {
  const Exported exported(lost_ack);
  const std::vector<std::string> csv = scenario::split(exported.as("a.csv"), '\n');
  const std::vector<std::string> json = scenario::split(exported.as("a.jsonl"), '\n');
  REQUIRE(csv.size() == exported.run.trace.size() + 1);
  REQUIRE(json.size() == exported.run.trace.size());
  CHECK(csv[0] ==
        "record_id,time_ms,kind,detail,site,message_id,key,node,peer,place,item,value,trigger_id,"
        "reason_id");
  CHECK(csv[31] == "30,108.000,packet_lost,publish-ack,,2,key-1,broker-1,producer,,8,0,28,27");
  CHECK(json[27] ==
        R"({"record_id":27,"time_ms":107.000,"kind":"fault_struck","detail":"drop",)"
        R"("site":"publish-ack","message_id":2,"key":"key-1","node":"producer","peer":null,)"
        R"("place":null,"item":0,"value":0,"trigger_id":26,"reason_id":null})");
  const auto is_about_3 = [](const sim::Record& record) { return record.subject.value == 3; };
  CHECK(std::ranges::count(exported.as("b.jsonl", {.filter = {.message = {3}}}), '\n') ==
        std::ranges::count_if(exported.run.trace, is_about_3));
}

TEST_CASE("A user's text stays text") {
  const Exported exported(
      "workload.messages = 3\nmessage = [{ id = 1, key = '=1+1' }, { id = 2, key = ' @a,\"b\"' },"
      "{ id = 3, key = \"a\\\\\\nb\" }]");
  const Request request{.title = "<b>R&D</b>; 100%\nn1->>n2: #1 $$x$$\x01\xff"};
  CHECK_THAT(exported.as("a.svg", request),
             ContainsSubstring("&#60;b&#62;R&#38;D&#60;/b&#62;; 100% n1-&#62;&#62;n2: #1 $$x$$ �"));
  CHECK_THAT(exported.as("a.mmd", request),
             ContainsSubstring("title #60;b#62;R#38;D#60;/b#62;#59; 100#37; n1-#62;#62;n2: #35;1 "
                               "#36;#36;x#36;#36; �\n"));
  CHECK_THAT(exported.as("a.csv"), ContainsSubstring(R"(,"'=1+1",)") &&
                                       ContainsSubstring(R"(,"' @a,""b""",)") &&
                                       ContainsSubstring(",\"a\\\nb\","));
  CHECK_THAT(exported.as("a.jsonl"),
             ContainsSubstring(R"("key":"=1+1")") && ContainsSubstring(R"("key":"a\\\nb")"));
}

TEST_CASE("Any bytes become one line of sound UTF-8") {
  CHECK(utf8_of(letters_of("aé–😀")) == "aé–😀");
  CHECK(utf8_of(letters_of("a\r\n\u2028b")) == "a   b");
  CHECK(utf8_of(letters_of("\xc0\x80|\xed\xa0\x80|\x80|\xe2\x82")) == "�|�|�|�");
}

TEST_CASE("What cannot be drawn is refused with the limit and the way out, and nothing is lost") {
  const Exported exported("workload.messages = 250");
  exported.folder.write("a.svg", "the old picture");
  CHECK_THROWS_WITH(exported.as("a.svg"), ContainsSubstring("at most 1,000") &&
                                              ContainsSubstring("has 1,250") &&
                                              ContainsSubstring("--message"));
  CHECK_THROWS_WITH(exported.as("a.svg", {.filter = {.from = {sim::minutes(9)}}}),
                    ContainsSubstring("nothing to draw"));
  CHECK_THROWS_WITH(exported.as("a.toml"), ContainsSubstring(".png, .svg, .mmd, .csv, .jsonl"));
  CHECK_THROWS_AS(exported.as("no/such/folder.csv"), CannotSave);
  CHECK(exported.folder.read("a.svg") == "the old picture");
  CHECK(exported.folder.names().size() == 1);
  CHECK_THAT(exported.as("a.svg", {.filter = {.message = {200}}}), ContainsSubstring("insert 200"));

  const Exported crowded("broker = 'sqs'\nconsumer.count = 30");
  CHECK_THROWS_WITH(crowded.as("a.mmd"), ContainsSubstring("at most 24 lifelines"));
  CHECK_THAT(crowded.as("a.mmd", {.filter = {.message = {1}}}), !ContainsSubstring("n5"));

  const scenario::Scenario huge =
      scenario::load({"huge", "workload.messages = 9000000"}).base.scenario;
  CHECK_THROWS_WITH(check_request(huge, {.path = "a.png"}),
                    ContainsSubstring("9,000,000 messages"));
}

}  // namespace
}  // namespace acklab::exports
