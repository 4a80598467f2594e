#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include "core/analysis/sequence/captions.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/load.hpp"
#include "tests/core/analysis/random_scenario.hpp"

namespace acklab::analysis::sequence {
namespace {

using Words = std::vector<std::string>;

struct Diagram {
  explicit Diagram(scenario::Scenario settings)
      : scenario(std::move(settings)),
        run(analysis::run(scenario, sim::Keep::trace)),
        sequence(sequence_of(scenario, run)) {}
  explicit Diagram(const std::string& text) : Diagram(testing::load_text(text)) {}

  Words captions(const Filter& filter = {}) const {
    const Layout layout = lay_out(sequence, filter);
    Words words;
    for (const Row& row : layout.rows) {
      const std::string tag = row.is_fold ? "" : tag_of(layout.item_of(row));
      words.push_back(caption_of(layout, row) + (tag.empty() ? "" : " [" + tag + "]"));
    }
    return words;
  }
  bool says(const Words& in_order) const {
    const Words all = captions();
    UNSCOPED_INFO(Catch::Detail::stringify(all));
    auto next = all.begin();
    for (const std::string& words : in_order) {
      next = std::find(next, all.end(), words);
      if (next++ == all.end()) return false;
    }
    return true;
  }
  Words lifelines() const {
    Words names;
    for (const Lifeline& lifeline : sequence.lifelines.all) names.push_back(lifeline.name);
    return names;
  }

  scenario::Scenario scenario;
  Run run;
  Sequence sequence;
};

constexpr const char* lost_ack =
    "workload.messages = 3\nfault = [{ drop = 'publish-ack', message = 2 }]\n";

void check_boxes_are_apart(const Layout& layout) {
  for (const Row& row : layout.rows) {
    const Shape shape = layout.shape_of(row);
    bool is_clear =
        shape.last_half < 2 * layout.columns.size() && row.top + shape.height <= layout.height;
    for (const Row& other : layout.rows_between(row.top, row.top + shape.height)) {
      const Shape theirs = layout.shape_of(other);
      is_clear &= &other == &row || other.top + theirs.height <= row.top ||
                  theirs.last_half < shape.first_half || shape.last_half < theirs.first_half;
    }
    if (!is_clear) FAIL("row " << layout.index_of(row) << " overlaps: " << caption_of(layout, row));
  }
}

void check_is_sound(const Diagram& diagram, const Filter& filter) {
  const Layout layout = lay_out(diagram.sequence, filter);
  CHECK(std::ranges::is_sorted(layout.rows, {}, &Row::top));
  CHECK(
      std::ranges::is_sorted(layout.rows, {}, [&](const Row& row) { return layout.time_of(row); }));
  CHECK(std::ranges::none_of(layout.rows,
                             [&](const Row& row) { return caption_of(layout, row).empty(); }));
  check_boxes_are_apart(layout);
  for (const Column& column : layout.columns) {
    const auto overlap = [](const Stretch& a, const Stretch& b) { return a.bottom > b.top; };
    CHECK(std::ranges::adjacent_find(column.stretches, overlap) == column.stretches.end());
  }
}

TEST_CASE("The diagram of a lost publish ack tells one message's whole story") {
  const Diagram diagram(lost_ack);
  CHECK(diagram.lifelines() == Words{"Producer", "Broker", "Consumer", "Database"});
  CHECK(diagram.captions({.message = {2}}) ==
        Words{"publish 2", "publish ack 2 lost", "deliver 2", "insert 2", "offset commit for 2",
              "30 s pass: the producer waits for request.timeout.ms", "2: request timeout",
              "publish 2 again", "2 stored twice", "publish ack 2", "deliver 2 again",
              "insert 2 [twice]", "offset commit for 2"});
}

TEST_CASE("A diagram speaks in each broker's own terms") {
  const std::string lost_delete = "fault = [{ drop = 'ack', message = 1 }]\n";
  CHECK(Diagram("broker = 'sqs'\nworkload.messages = 1\n" + lost_delete)
            .says({"delete 1 lost", "29 s pass: 1 is invisible until its VisibilityTimeout ends",
                   "deliver 1 again", "1 redelivered", "insert 1 [twice]"}));
  CHECK(Diagram("broker = 'rabbitmq'\n" + lost_delete)
            .says({"publish confirm 1", "consumer ack 1 lost"}));
  const Diagram direct("broker = 'none'");
  CHECK(direct.lifelines() == Words{"Producer", "Consumer", "Database"});
  CHECK(direct.says({"request 1", "insert 1", "response 1"}));
}

TEST_CASE("What overtakes a delayed packet lies between its two halves") {
  CHECK(Diagram("broker = 'rabbitmq'\nfault = [{ delay = 'publish', message = 1, by = '150ms' }]")
            .says({"publish 1 delayed", "publish 2", "insert 2", "publish 1 arrives",
                   "insert 1 [late]"}));
}

TEST_CASE("A batch is one arrow, which answers to each of its messages") {
  const Diagram diagram("workload = { messages = 9, every = '0s' }");
  CHECK(diagram.says({"publish 1–9", "deliver 1–9"}));
  CHECK(diagram.captions({.message = {7}}) ==
        Words{"publish 1–9", "publish ack 1–9", "deliver 1–9", "insert 7", "offset commit for 7"});
}

TEST_CASE("A fold says what was waited for") {
  const auto bundled = [](const std::string& name) {
    return Diagram(scenario::open_scenario(name).text);
  };
  CHECK(bundled("zombie-consumer")
            .says({"3 s pass: the group waits for the next heartbeat of consumer-2"}));
  CHECK(bundled("consumer-timeout").says({"31 min pass: the broker waits for consumer_timeout"}));
  CHECK(bundled("retry-queue").says({"2 s pass: the consumer backs off before it hands 2 back"}));
  CHECK(bundled("unclean-election")
            .says({"9 s pass: a replica is not yet known to be out of sync", "replicas in sync: 1",
                   "replicas in sync: 2"}));
}

TEST_CASE("A reply that carries an error is not called an ack") {
  const Words words =
      Diagram("workload.messages = 1\nfault = [{ fail = 'publish', message = 1 }]").captions();
  REQUIRE(words.size() > 1);
  CHECK(words[1] == "error reply for 1");
}

TEST_CASE("Relays, replicas, gateways and pipelines have their lifelines") {
  const Diagram outbox(
      "producer.pattern = 'outbox'\nconsumer.handler = 'charge'\n"
      "kafka.default.replication.factor = 2");
  CHECK(outbox.lifelines() == Words{"Producer", "Database", "Relay", "Broker-1", "Broker-2",
                                    "Controller", "Consumer", "Gateway"});
  CHECK(outbox.says({"database commit 1", "read 1 from outbox", "publish 1", "replicate 1",
                     "call 1", "charge 1", "call reply 1"}));
  CHECK(Diagram("broker = 'sqs'\nconsumer = [{ name = 'billing', count = 2 }, { name = 'audit' }]")
            .lifelines() ==
        Words{"Producer", "Broker", "Billing-1", "Billing-2", "Billing DB", "Audit", "Audit DB"});
}

TEST_CASE("An outage is a stretch of its lifeline, whatever the filter hides") {
  const Diagram diagram(
      "broker = 'rabbitmq'\nfault = [{ crash = 'consumer', at = '150ms', down = '2s' },"
      "{ pause = 'producer', at = '250ms', for = 'forever' }]");
  CHECK(diagram.says({"crashed for 2 s", "frozen for good", "starts"}));
  Filter no_faults;
  no_faults.toggle(Topic::faults);
  for (const Filter& filter : {Filter{}, no_faults}) {
    const Layout layout = lay_out(diagram.sequence, filter);
    REQUIRE(layout.columns[0].stretches.size() == 1);
    CHECK(layout.columns[0].stretches[0].outage == Outage::frozen);
    CHECK(layout.columns[0].stretches[0].bottom == layout.height);
    CHECK(layout.columns[1].stretches.empty());
    REQUIRE(layout.columns[2].stretches.size() == 1);
    const Stretch& crash = layout.columns[2].stretches[0];
    CHECK(crash.outage == Outage::crashed);
    CHECK(crash.top < layout.depth_at({sim::seconds(1)}));
    CHECK(crash.bottom > layout.depth_at({sim::seconds(1)}));
  }
}

TEST_CASE("Kafka's coordinator leaves the broker's lifeline when the broker fails") {
  CHECK(Diagram("fault = [{ crash = 'broker', at = '150ms' }]").lifelines() ==
        Words{"Producer", "Broker", "Controller", "Consumer", "Database"});
}

TEST_CASE("A filter leaves out topics, lifelines and times, but never struck housekeeping") {
  const Diagram diagram("workload.messages = 2");
  Filter filter{.hidden_lifelines = {LifelineId{3}}, .from = {sim::milliseconds(100)}};
  filter.toggle(Topic::publish_acks);
  CHECK(diagram.captions(filter) == Words{"publish 2", "deliver 2", "offset commit for 2"});
  filter.toggle(Topic::housekeeping);
  CHECK(diagram.captions(filter) ==
        Words{"publish 2", "deliver 2", "fetch", "offset commit for 2", "commit reply for 2"});
  CHECK(Diagram("fault = [{ drop = 'fetch', on = 'consumer', nth = 1 }]").says({"fetch lost"}));
}

TEST_CASE("The workload's own rhythm is not folded, and a long pause in it is") {
  const auto folds = [](const std::string& every) {
    const Diagram diagram("workload = { messages = 2, every = '" + every + "' }");
    return std::ranges::count(diagram.captions(), "60 s pass: nothing is due until message 2") +
           std::ranges::count(lay_out(diagram.sequence).rows, true, &Row::is_fold);
  };
  CHECK(folds("2s") == 0);
  CHECK(folds("1m") == 2);
}

TEST_CASE("Instants and depths find each other") {
  const Diagram diagram(lost_ack);
  const Layout layout = lay_out(diagram.sequence);
  CHECK(layout.rows_begun_by({}) == 0);
  CHECK(layout.rows_begun_by(sim::never) == layout.rows.size());
  const Row& fold = *std::ranges::find(layout.rows, true, &Row::is_fold);
  const Depth middle = fold.top + layout.shape_of(fold).height / 2;
  CHECK(layout.instant_at(middle) > sim::Instant{sim::seconds(14)});
  CHECK(layout.instant_at(middle) < sim::Instant{sim::seconds(16)});
  CHECK(std::abs(layout.depth_at(layout.instant_at(middle)) - middle) <= 1);
  sim::Instant last;
  for (Depth depth = 0; depth < layout.height + 100; ++depth) {
    REQUIRE(std::exchange(last, layout.instant_at(depth)) <= layout.instant_at(depth));
  }
  CHECK(last == layout.time_of(layout.rows.back()));
}

TEST_CASE("In random runs no boxes overlap, every row has words, and every anomaly is drawn") {
  for (std::uint64_t seed = 1; seed <= testing::seeds_to_try(40); ++seed) {
    const std::string text = testing::random_scenario(seed, testing::Temper::anything);
    CAPTURE(seed, text);
    const Diagram diagram(text);
    if (diagram.sequence.items.size() > 3000) continue;
    check_is_sound(diagram, {});
    check_is_sound(diagram, {.hidden_topics = {}});
    check_is_sound(diagram, {.message = {2}, .hidden_lifelines = {LifelineId{0}}});

    std::set<std::pair<AnomalyKind, MessageId>> drawn;
    for (const Item& item : diagram.sequence.items) {
      if (!item.anomaly) continue;
      for (const MessageId id : diagram.sequence.messages_of(item))
        drawn.emplace(*item.anomaly, id);
    }
    std::set<std::pair<AnomalyKind, MessageId>> reported;
    for (const GroupReport& group : diagram.run.report.groups) {
      for (const Anomaly& anomaly : group.anomalies)
        reported.emplace(anomaly.kind, anomaly.message);
    }
    CHECK(drawn == reported);
  }
}

TEST_CASE("Every bundled incident makes a sound diagram") {
  for (const scenario::SourceText& source : scenario::bundled_scenarios()) {
    if (!source.name.starts_with("incidents/")) continue;
    CAPTURE(source.name);
    check_is_sound(Diagram(load(source).base.scenario), {.hidden_topics = {}});
  }
}

}  // namespace
}  // namespace acklab::analysis::sequence
