#include <set>
#include <utility>

#include <catch2/catch_test_macros.hpp>

#include "core/analysis/record_names.hpp"
#include "core/analysis/timeline/event_filter.hpp"
#include "core/analysis/timeline/offers.hpp"
#include "core/analysis/timeline/sentence.hpp"
#include "core/messaging/names.hpp"
#include "core/text/catalogue.hpp"
#include "tests/core/analysis/random_scenario.hpp"

// What the Explore view reads from a run: offers, sentences, filters and trends.
namespace acklab::analysis {
namespace {

using sim::EngineEvent;
using sim::Record;
using sim::RecordId;

Run run_text(const std::string& text) {
  return run(testing::load_text(text), sim::Keep::trace);
}

bool is_same(const Record& one, const Record& other) {
  return one.time == other.time && one.kind == other.kind && one.detail == other.detail &&
         one.node == other.node && one.peer == other.peer && one.place == other.place &&
         one.subject == other.subject && one.value == other.value;
}

// The past is all before `instant`. Returns where the new fault struck.
std::vector<Record> strikes_of(const std::string& text, const Run& before, const Offer& offer,
                               sim::Instant instant) {
  CAPTURE(offer.table());
  const Run after = run_text(text + "\n" + offer.table());
  const auto parting = std::ranges::mismatch(before.trace, after.trace, is_same);
  if (parting.in1 != before.trace.end()) CHECK(parting.in1->time >= instant);
  if (parting.in2 != after.trace.end()) CHECK(parting.in2->time >= instant);
  std::vector<Record> strikes;
  const std::size_t position = testing::load_text(text).faults.size();
  for (const Record& record : after.trace) {
    if (record.kind == EngineEvent::fault_struck && record.item == position) {
      strikes.push_back(record);
    }
  }
  return strikes;
}

std::vector<RecordId> departures_of(const Run& run) {
  std::vector<RecordId> departures;
  for (std::size_t index = 0; index < run.trace.size(); ++index) {
    const Record& record = run.trace[index];
    if (record.kind == EngineEvent::packet_sent) departures.push_back(RecordId::at(index));
  }
  return departures;
}

TEST_CASE("What is offered for a packet strikes it alone, and leaves the past as it was") {
  std::set<sim::Verb> tried;
  for (std::uint64_t seed = 1; seed <= testing::seeds_to_try(40); ++seed) {
    const std::string text = testing::random_scenario(seed, testing::Temper::anything);
    CAPTURE(seed, text);
    const Run before = run_text(text);
    const std::vector<RecordId> departures = departures_of(before);
    if (departures.empty()) continue;
    const RecordId departure = departures[testing::Dice(seed).below(departures.size())];
    const Record& sent = before.trace[departure.value];
    const std::vector<Offer> offers = offers_for_packet(before, departure, sim::seconds(1));
    const bool is_named = sim::info_of(sent.detail.as<sim::Site>()).kind == sim::SiteKind::packet;
    if (is_named && sent.subject) CHECK(offers.size() >= 3);
    for (const Offer& offer : offers) {
      const std::vector<Record> strikes = strikes_of(text, before, offer, sent.time);
      CAPTURE(offer.table());
      tried.insert(offer.fault()->verb);
      if (offer.fault()->verb == sim::Verb::cut) continue;
      REQUIRE(strikes.size() == 1);
      CHECK((strikes.front().time == sent.time && strikes.front().subject == sent.subject));
    }
  }
  CHECK(tried.size() == 5);
}

TEST_CASE("What is offered for a node strikes that node, and leaves the past as it was") {
  std::size_t struck = 0;
  for (std::uint64_t seed = 1; seed <= testing::seeds_to_try(25); ++seed) {
    const std::string text = testing::random_scenario(seed, testing::Temper::careful);
    CAPTURE(seed, text);
    const Run before = run_text(text);
    const Timeline timeline = fold_trace(before);
    testing::Dice dice(seed);
    const auto node = sim::NodeId::at(dice.below(timeline.nodes.size()));
    const sim::Instant now = before.trace[dice.below(before.trace.size())].time;
    for (const Offer& offer : offers_for_node(before, timeline, node, now, sim::seconds(1))) {
      const std::vector<Record> strikes = strikes_of(text, before, offer, now);
      if (offer.fault() == nullptr) continue;
      CAPTURE(offer.table());
      REQUIRE(strikes.size() == 1);
      CHECK(strikes.front().node == node);
      ++struck;
    }
  }
  CHECK(struck > 40);
}

TEST_CASE("Dead letters can be redriven only while there are some") {
  const std::string text =
      "broker = 'sqs'\nsqs.maxReceiveCount = 1\n[[fault]]\nfail = 'handler'\nmessage = 2\n";
  const Run before = run_text(text);
  const Timeline timeline = fold_trace(before);
  CHECK(offers_for_operator(before, timeline, {}).size() == 1);
  const std::vector<Offer> offers = offers_for_operator(before, timeline, before.trace.back().time);
  REQUIRE(offers.size() == 2);
  CHECK(run_text(text + offers[0].table()).report.sent == 6);
  CHECK(run_text(text + offers[1].table()).report.last_group().total == 500);
}

TEST_CASE("Every kind of record has a sentence") {
  for (std::uint8_t kind = 0; kind <= sim::Code(messaging::Event::stop_requested).number();
       ++kind) {
    if (kind > sim::Code(EngineEvent::link_healed).number() && kind < sim::first_lab_event)
      continue;
    const std::string name(analysis::kind_name({.kind = static_cast<EngineEvent>(kind)}));
    CAPTURE(name);
    CHECK(text::has_phrase("events." + name + ".usual"));
  }
  for (std::uint64_t seed = 1; seed <= testing::seeds_to_try(25); ++seed) {
    const auto scenario =
        testing::load_text(testing::random_scenario(seed, testing::Temper::anything));
    const Run whole = run(scenario, sim::Keep::trace);
    for (std::size_t index = 0; index < std::min<std::size_t>(whole.trace.size(), 1000); ++index) {
      // A field that the record lacks would leave a hole, or the number that stands for none.
      const std::string sentence = sentence_of(whole, scenario.broker, RecordId::at(index));
      for (const char* hole : {"  ", " .", "()", "4294967295"}) {
        if (sentence.front() == ' ' || sentence.find(hole) != std::string::npos) FAIL(sentence);
      }
    }
  }
}

TEST_CASE("A filter takes words in any case and order, and numbers whole") {
  const Run whole =
      run_text("workload.messages = 12\n[[fault]]\ndrop = 'publish-ack'\nmessage = 2");
  const auto found = [&](const EventFilter& filter) {
    std::vector<std::string> sentences;
    for (RecordId id{0}; id.value < whole.trace.size(); ++id.value) {
      if (filter.admits(whole, scenario::BrokerKind::kafka, id)) {
        sentences.push_back(sentence_of(whole, scenario::BrokerKind::kafka, id));
      }
    }
    return sentences;
  };
  CHECK(found({words_of(" 2  TAKES up")}) ==
        std::vector<std::string>{"The producer takes up message 2."});
  CHECK(found({words_of("stores"), {2}}) ==
        std::vector<std::string>{"The broker stores 2 in orders at offset 1.",
                                 "The broker stores 2 in orders at offset 6."});
  CHECK(found({.only_trouble = true}).front() == "A fault drops the publish ack for 2.");
  CHECK(found({words_of("sends commit"), {3}}).front() ==
        "The consumer sends the offset commit for 3 to the coordinator.");
  CHECK(found({words_of("zebra")}).empty());
}

TEST_CASE("Trends agree with the report, even when thinned") {
  for (const char* broker : {"kafka", "rabbitmq", "sqs"}) {
    CAPTURE(broker);
    const Run whole = run_text("broker = '" + std::string(broker) +
                               "'\nworkload = { messages = 700, every = '8ms' }\n"
                               "[[fault]]\ndrop = 'publish-ack'\nchance = 0.02");
    const GroupReport& report = whole.report.last_group();
    const Trends trends = trends_of(whole, scenario::GroupId{0});
    const auto peak = [](const Series& series) {
      return std::ranges::max(series, {}, &Sample::value).value;
    };
    REQUIRE(report.duplicates > 0);
    CHECK(std::cmp_equal(peak(trends.lag), report.peak_lag));
    CHECK(trends.lag.back().value == 0);
    CHECK(peak(trends.latency) == report.latency_max->micros);
    CHECK(std::cmp_equal(trends.duplicates.back().value, report.duplicates));
    CHECK(trends.rows.back().value * 100 == report.total);
    CHECK(trends.lag.size() <= 600);
    CHECK(std::ranges::is_sorted(trends.lag, {}, &Sample::time));
  }
}

}  // namespace
}  // namespace acklab::analysis
