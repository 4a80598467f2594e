#include "app/gui/session/session.hpp"

#include <catch2/catch_test_macros.hpp>

#include "app/gui/session/library.hpp"
#include "app/gui/words/event_words.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/scenario/fault_text.hpp"
#include "tests/app/gui/headless_window.hpp"

namespace acklab::gui {
namespace {

using Totals = std::vector<scenario::Money>;
using Words = std::vector<std::string>;

sim::Fault lost_order() {
  return {.site = sim::Site::publish, .subject = {1}, .attempts = {1}};
}

Totals totals_of(Session& session) {
  session.wait_for_run();
  Totals totals;
  for (const auto& lane : session.comparison()->lanes) {
    totals.push_back(lane->run.report.last_group().total);
  }
  return totals;
}

void open(Session& session, const scenario::SourceText& source) {
  session.open({.source = source});
  session.wait_for_run();
}

Words verdict(const LaneRun& lane, analysis::Cursor cursor) {
  Words words;
  for (const Finding& finding : verdict_of(lane, {0}, cursor)) words.push_back(finding.words);
  return words;
}

TEST_CASE("The demo opens playing, and stops at its end") {
  Session session;
  open(session, demo_scenario());
  CHECK(totals_of(session) == Totals{500, 800, 600});
  Transport& transport = *session.transport();
  CHECK(transport.is_playing());
  transport.set_speed(2);
  session.update(PlayTime{1});
  CHECK(transport.position() == PlayTime{2});
  session.update(PlayTime{60});
  CHECK((transport.is_at_end() && !transport.is_playing()));
  transport.toggle();
  CHECK((transport.is_at_start() && transport.is_playing()));
}

TEST_CASE("Jumps visit every marker, both ways") {
  Session session;
  open(session, demo_scenario());
  Transport& transport = *session.transport();
  std::vector<sim::Instant> marked;
  for (const analysis::Marker& marker : session.comparison()->markers) {
    if (marked.empty() || marked.back() != marker.time) marked.push_back(marker.time);
  }
  for (const sim::Instant time : marked) {
    transport.jump(Direction::forward);
    CHECK(transport.now() == time);
  }
  transport.jump(Direction::forward);
  CHECK(transport.is_at_end());
  transport.jump(Direction::back);
  CHECK(transport.now() == marked.back());
}

TEST_CASE("An added fault joins the others in the text, retells the story, and can be undone") {
  Session session;
  open(session, demo_scenario());
  const std::string story = story_of(*session.comparison());
  session.add_fault(lost_order());
  CHECK(totals_of(session).front() == 400);
  CHECK(session.comparison()->draft.source.text.find("\n\n" + scenario::to_toml(lost_order()) +
                                                     "\n[expect]") != std::string::npos);
  CHECK(story_of(*session.comparison()).ends_with(scenario::describe(lost_order()) + "."));

  session.undo();
  CHECK(totals_of(session) == Totals{500, 800, 600});
  CHECK(story_of(*session.comparison()) == story);
  CHECK_FALSE(session.can_undo());
  session.redo();
  CHECK(totals_of(session).front() == 400);
  CHECK_FALSE(session.can_redo());
}

TEST_CASE("Removing a fault keeps the rest of the file as it was") {
  const std::string before = "# Mine\r\ntitle = \"t\"\r\n";
  const std::string after = "# The second\r\n[[fault]]\r\ndrop = \"publish\"\r\nmessage = 3";
  Session session;
  open(session,
       {"file", before +
                    "[[Fault]]\r\ndrop = \"publish\"\r\nmessage = 2\r\nattempt = [\r\n1,\r\n]\r\n" +
                    after});
  session.remove_fault(0);
  session.wait_for_run();
  CHECK(session.comparison()->draft.source.text == before + after);
  session.remove_fault(0);
  CHECK(totals_of(session) == Totals{500, 500, 500});
}

TEST_CASE("Faults written inline can be added to and removed") {
  Session session;
  open(session, {"file",
                 "fault = [\n  { drop = \"publish\", message = 2 },\n"
                 "  { drop = \"publish\", message = 3 },\n]\nworkload.messages = 4\n"});
  SECTION("add") {
    session.add_fault(lost_order());
    CHECK(totals_of(session).front() == 100);
  }
  SECTION("remove") {
    session.remove_fault(0);
    CHECK(totals_of(session).front() == 300);
    CHECK(session.comparison()->base.faults.at(0).subject.value == 3);
  }
}

TEST_CASE("A change that fails shows its error and keeps the last good run") {
  Session session;
  open(session, demo_scenario());
  open(session, {"typo.toml", "\nbrokr = \"sqs\""});
  CHECK(session.error().starts_with("typo.toml:2"));
  open(session, {"huge.toml", "workload.messages = 5000000"});
  CHECK(session.error().find("600000") != std::string::npos);
  CHECK(totals_of(session) == Totals{500, 800, 600});
  CHECK_FALSE(session.can_undo());

  session.switch_broker(scenario::BrokerKind::sqs);
  session.wait_for_run();
  CHECK(session.error().empty());
  CHECK(session.comparison()->broker() == scenario::BrokerKind::sqs);
}

TEST_CASE("Of scenarios opened in quick succession, the last is shown") {
  Session session;
  session.open({.source = demo_scenario()});
  session.open({.source = {"one", "workload.messages = 1"}});
  session.open({.source = {"two", "workload.messages = 2"}});
  CHECK(totals_of(session) == Totals{200, 200, 200});
}

TEST_CASE("Money is correct only at the end, and one harm never hides another") {
  const auto demo = compare({.source = demo_scenario()});
  const LaneRun& exact = *demo->lanes[2];
  CHECK(verdict(exact, exact.timeline.end()) == Words{"correct"});
  CHECK(verdict(exact, {exact.timeline.end().value - 1}).empty());

  const auto both = compare({.source = {"both", R"(
    broker = "rabbitmq"
    producer.resends = 0
    fault = [{ drop = "publish", message = 1 }, { drop = "ack", message = 2 }]
  )"}});
  const LaneRun& even = *both->lanes[1];
  CHECK(even.run.report.last_group().total == even.run.report.last_group().expected_total);
  CHECK(verdict(even, even.timeline.end()) == Words{"100 never charged", "100 charged twice"});
}

TEST_CASE("A lane's subtitle comes from its settings, not its preset") {
  const auto lanes = compare({.source = demo_scenario(), .options = {{"consumer.ack=after"}}});
  CHECK(lanes->traits[0] == Words{"no retry", "offset commit last"});
}

TEST_CASE("What sets a lane apart comes first, and lanes that read alike name their settings") {
  const auto lanes = compare({.source = {"test", R"(
    broker = "sqs"
    lane = [{ name = "a" }, { name = "b", sqs.VisibilityTimeout = 60 },
            { name = "c", consumer.handler = "upsert" }])"}});
  CHECK(lanes->traits == std::vector<Words>{{"VisibilityTimeout = 30", "retry", "delete last"},
                                            {"VisibilityTimeout = 60", "retry", "delete last"},
                                            {"upsert by message id", "retry", "delete last"}});
}

TEST_CASE("What an operator does is marked, once for all lanes") {
  const auto lanes =
      compare({.source = {"test", "action = [{ at = '150ms', stop = 'consumer' }]"}});
  REQUIRE(lanes->markers.size() == 1);
  CHECK(marker_hint(*lanes, lanes->markers.front()).ends_with("stop consumer, at 0.150 s"));
}

TEST_CASE("Every fault that the form offers loads and strikes") {
  for (const char* text :
       {"", "broker = \"rabbitmq\"\nproducer.pattern = \"outbox\"",
        "broker = \"sqs\"\nconsumer.handler = \"charge\"", "broker = \"none\"",
        "kafka.\"default.replication.factor\" = 2",
        "consumer = [{ name = 'a', handler = 'forward', to = 'b' }, { name = 'c', from = 'b' }]"}) {
    const auto healthy = compare({.source = {"file", text}, .options = {{"workload.messages=2"}}});
    const std::vector<sim::Verb> verbs = fault_menu(healthy->fault_spots, {}).verbs;
    REQUIRE_FALSE(verbs.empty());
    for (const sim::Verb verb : verbs) {
      for (const FaultSpot* spot : fault_menu(healthy->fault_spots, {.verb = verb}).spots) {
        const sim::Fault fault =
            fault_menu(healthy->fault_spots, {verb, spot->site, spot->actor, {2}}).fault;
        CAPTURE(text, scenario::to_toml(fault));
        CHECK(compare({with_fault(healthy->draft.source, fault)})->strikes(0));
      }
    }
  }
}

TEST_CASE("The library starts with the demo, and a search needs every word") {
  const std::vector<LibraryEntry> library = read_library();
  CHECK(library.front().source.name == demo_scenario().name);
  CHECK(search(library, " ").size() == library.size());
  CHECK(search(library, "PROMISES three").at(0) == &library.front());
  CHECK(search(library, "three zebras").empty());
}

}  // namespace
}  // namespace acklab::gui
