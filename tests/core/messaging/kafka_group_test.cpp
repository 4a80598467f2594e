// Kafka's consumer groups and transactions.

#include <catch2/catch_test_macros.hpp>
#include <fmt/format.h>

#include "core/messaging/kafka/assignor.hpp"
#include "tests/core/messaging/play.hpp"

namespace acklab::testing {
namespace {

TEST_CASE("Kafka: the committed offset is the next to read, and covers all before it") {
  const std::string text = R"(
    workload = { messages = 5, every = "0ms" }
    kafka.max.poll.records = 2)";
  CHECK(Play(text).tell("group_moved committed", "{value}") == "1 2 3 4 5");
  CHECK(Play(text, {"consumer.ack=after-batch"}).tell("group_moved committed", "{value}") ==
        "2 4 5");
}

TEST_CASE("Kafka: a lost commit or fetch is retried, and redelivers nothing") {
  for (const std::string packet : {"ack", "ack-reply", "deliver"}) {
    const Play play("workload.messages = 3\nfault = [{ message = 2, drop = '" + packet + "' }]");
    CHECK(play.handled() == "1 2 3");
    CHECK(play.report().end.since_start > sim::seconds(30));
  }
}

TEST_CASE("Kafka: a commit that arrives late moves the offset back") {
  const Play play(R"(
    semantics = "at-most-once"
    workload.messages = 2
    fault = [{ delay = "ack", message = 1, by = "40s" }, { crash = "consumer", at = "50s" }])");
  CHECK(play.tell("group_moved committed", "{value}") == "1 2 1 2");
  CHECK(play.effects() == "1 2 2");
}

TEST_CASE("Kafka: auto.offset.reset applies only where nothing is committed") {
  const std::string late = R"(
    workload = { messages = 3, every = "60s" }
    consumer.start = "70s")";
  const auto with = [&](const std::string& policy) {
    return Play(late, {"kafka.auto.offset.reset=" + policy});
  };
  CHECK(with("earliest").effects() == "1 2 3");
  CHECK(with("latest").effects() == "3");
  CHECK(with("by_duration:PT30S").effects() == "2 3");
  CHECK(with("none").effects().empty());
  CHECK(with("none").errors("NoOffsetForPartitionException") == 1);

  const Play restarted(R"(
    workload = { messages = 3, every = "10s" }
    kafka.auto.offset.reset = "latest"
    fault = [{ crash = "consumer", at = "1s", down = "1m" }])");
  CHECK(restarted.effects() == "1 2 3");
}

TEST_CASE("Kafka: offsets expire only once the group has been empty for long enough") {
  const std::string text = R"(
    workload.messages = 2
    kafka.offsets.retention.minutes = 60
    action = [{ at = "5h", stop = "consumer" }, { start = "consumer", at = )";
  CHECK(Play(text + "'359m' }]").effects() == "1 2");
  const Play expired(text + "'7h' }]");
  CHECK(expired.tell("group_moved expired", "{s}") == "22200");
  CHECK(expired.effects() == "1 2 1 2");
}

TEST_CASE("Kafka: the Java client auto-commits inside poll, and librdkafka on a timer") {
  const std::string text = R"(
    workload = { messages = 2, every = "0ms" }
    consumer = { work = "8s", ack = "auto" })";
  const auto commits = [&](std::vector<std::string> changes) {
    return Play(text, std::move(changes)).tell("group_moved committed", "{value}@{s}");
  };
  CHECK(commits({}) == "2@16");
  CHECK(commits({"kafka.max.poll.records=1"}) == "1@8 2@16");
  CHECK(commits({"kafka.library=librdkafka"}) == "1@5 2@10");
  CHECK(commits({"kafka.library=librdkafka", "kafka.enable.auto.offset.store=false"}) ==
        "1@10 2@20");
}

TEST_CASE("Kafka: Java's auto commit loses what was handed to another thread") {
  const std::string text = R"(
    workload.messages = 1
    consumer = { work = "8s", ack = "auto" }
    fault = [{ crash = "consumer", at = "6s" }])";
  CHECK(Play(text).effects() == "1");
  CHECK(Play(text, {"consumer.workers=2"}).lost() == "1");
}

TEST_CASE("Kafka: auto commit also happens at a close, and before a rebalance") {
  const std::string text = R"(
    workload.messages = 2
    consumer.ack = "auto"
    kafka.auto.commit.interval.ms = 60000
    action = [{ at = "1s", )";
  CHECK(Play(text + "stop = 'consumer' }]").tell("group_moved committed", "{value}@{s}") == "2@1");
  CHECK(Play(text + "start = 'consumer' }]").tell("group_moved committed", "{value}@{s}") == "2@3");
}

TEST_CASE("Kafka: a dead member is noticed after its session, and one that closes at once") {
  const std::string text = R"(
    workload = { messages = 2, every = "5s" }
    consumer.count = 2
  )";
  const Play crashed(text + "fault = [{ crash = 'consumer-1', at = '4s', down = 'forever' }]");
  // From its last heartbeat, at 3 s.
  CHECK(crashed.tell("member_removed", "{detail} {s}") == "session_timeout 48");
  CHECK(crashed.tell("effect", "{node}@{s}") == "consumer-1@0 consumer-2@48");

  const Play closed(text + "action = [{ stop = 'consumer-1', at = '4s' }]");
  CHECK(closed.tell("member_removed", "{detail} {s}") == "left 4");
  CHECK(closed.tell("effect", "{node}@{s}") == "consumer-1@0 consumer-2@6");
}

TEST_CASE("Kafka: an empty group waits for more members before it starts") {
  const std::string text = "workload.messages = 1\nconsumer.start = '10s'";
  CHECK(Play(text).tell("effect", "{s}") == "13");
  CHECK(Play(text, {"kafka.group.initial.rebalance.delay.ms=0"}).tell("effect", "{s}") == "10");
}

TEST_CASE("Kafka: a slow member leaves at max.poll.interval.ms, and its handler runs on") {
  const Play play(R"(
    workload.messages = 1
    consumer = { count = 1, work = "6m" }
    action = [{ at = "310s", start = "consumer", work = "1s" }])");
  CHECK(play.tell("member_removed", "{detail} {s}") == "poll_interval 300");
  CHECK(play.tell("effect", "{node}@{s}") == "consumer-2@314 consumer-1@360");
  CHECK(play.tell("problem CommitFailedException", "{node}") == "consumer-1");
}

TEST_CASE("Kafka: a zombie's commit is fenced, and its effect is not") {
  for (const std::string fault : {"pause = 'consumer-1', at = '1s', for = '90s'",
                                  "cut = ['consumer-1', 'broker'], at = '1s', for = '90s'"}) {
    const Play play("workload.messages = 1\nconsumer = { count = 2, work = '2s' }\nfault = [{ " +
                    fault + " }]");
    CHECK(play.effects() == "1 1");
    CHECK(play.tell("group_moved committed", "{peer}") == "consumer-2");
    CHECK(play.errors("UNKNOWN_MEMBER_ID") + play.errors("CommitFailedException") == 1);
  }
}

TEST_CASE("Kafka: a slow member holds up a rebalance, and can still commit during it") {
  const std::string text = R"(
    workload = { messages = 3, keys = 3 }
    message = [{ id = 1, work = "20s" }, { id = 3, at = "10s" }]
    consumer.count = 2
    kafka.num.partitions = 3
    action = [{ at = "1s", stop = "consumer-2" }, { at = "2s", start = "consumer-2" }])";
  const Play play(text);
  CHECK(play.tell("rebalance_completed", "{s}") == "20");
  CHECK(play.handled() == "1 2 3");
  CHECK(play.report().errors.empty());
}

TEST_CASE("Kafka: an eager rebalance stops every partition, and a cooperative one only movers") {
  // key-1 is on partition 0 and key-2 on 2. The first member is busy from 0 to 20 s.
  const std::string text = R"(
    workload = { messages = 2, keys = 2, every = "10s" }
    message = [{ id = 1, work = "20s" }]
    consumer.count = 2
    kafka = { "num.partitions" = 3, "partition.assignment.strategy" = "range" }
    action = [{ at = "1s", start = "consumer" }])";
  const Play eager(text);
  CHECK(eager.records("partition_revoked").size() == 3);
  CHECK(eager.tell("effect", "{message}@{s}") == "1@20 2@20");
  CHECK(eager.report().rebalances == 1);

  const std::string on_the_idle_member = R"(
    workload = { messages = 2, every = "10s" }
    message = [{ id = 1, work = "20s" }, { id = 2, key = "key-7" }]
    consumer.count = 2
    kafka = { "num.partitions" = 3, "partition.assignment.strategy" = "cooperative-sticky" }
    action = [{ at = "1s", start = "consumer" }])";
  const Play cooperative(on_the_idle_member);
  CHECK(cooperative.records("partition_revoked").size() == 1);
  CHECK(cooperative.tell("effect", "{message}@{s}") == "2@10 1@20");
  CHECK(cooperative.report().rebalances == 2);
}

TEST_CASE("Kafka: the assignors share out partitions as Kafka's do") {
  using messaging::kafka::assign;
  using messaging::kafka::Assignment;
  using enum scenario::Assignor;
  CHECK(assign(range, 7, Assignment(3)) == Assignment{{0, 1, 2}, {3, 4}, {5, 6}});
  CHECK(assign(round_robin, 7, Assignment(3)) == Assignment{{0, 3, 6}, {1, 4}, {2, 5}});
  CHECK(assign(range, 1, Assignment(2)) == Assignment{{0}, {}});
  CHECK(assign(sticky, 4, {{0, 1, 2, 3}, {}}) == Assignment{{0, 1}, {2, 3}});
  CHECK(assign(cooperative_sticky, 4, {{0, 1, 2, 3}, {}}) == Assignment{{0, 1}, {}});
  CHECK(assign(cooperative_sticky, 4, {{0, 1}, {}}) == Assignment{{0, 1}, {2, 3}});
}

TEST_CASE("Kafka: a static member keeps its partitions until its session runs out") {
  const std::string text = R"(
    workload = { messages = 2, every = "5s" }
    consumer.count = 2
    kafka.group.instance.id = "pod"
    fault = [{ crash = "consumer-1", at = "1s", down = )";
  const Play back_in_time(text + "'20s' }]");
  CHECK(back_in_time.report().rebalances == 0);
  CHECK(back_in_time.tell("effect", "{node}@{s}") == "consumer-1@0 consumer-1@21");
  CHECK(Play(text + "'forever' }]").tell("effect", "{node}@{s}") == "consumer-1@0 consumer-2@48");
}

TEST_CASE("Kafka: a retry seeks back, and holds up only its own partition") {
  const Play play(R"(
    until = "1s"
    workload = { messages = 4, keys = 2 }
    kafka.num.partitions = 3
    fault = [{ fail = "handler", message = 1, attempt = "every" }])");
  CHECK(play.effects() == "2 4");
  CHECK(play.pending() == "1 3");
}

constexpr const char* pipeline = R"(
  semantics = "exactly-once"
  workload.messages = 3
  consumer = [
    { name = "first", handler = "forward", to = "out", kafka.transactional.id = "first" },
    { name = "last", from = "out", handler = "append" }]
)";

TEST_CASE("Kafka: a transaction's marker takes an offset in each partition that it touched") {
  const std::string text = R"(
    workload = { messages = 4, every = "0ms" }
    message = [{ id = 4, at = "1s" }]
    kafka.transactional.id = "orders")";
  const Play play(text);
  CHECK(play.tell("copy_stored", "{value}") == "0 1 2 4");
  CHECK(play.tell("marker_stored", "{value}") == "3 5");
  CHECK(play.handled() == "1 2 3 4");

  const Play spread(text, {"kafka.num.partitions=3", "workload.keys=2"});
  CHECK(spread.tell("marker_stored", "{partition}") == "0 2 2");
}

TEST_CASE("Kafka: an open transaction holds back read_committed until the scan aborts it") {
  const std::string text = R"(
    semantics = "exactly-once"
    workload = { messages = 2, every = "5s" }
    producer = [{ name = "a", kafka.transactional.id = "a" }, { name = "plain" }]
    fault = [{ crash = "a", step = "after-publish", message = 1, down = "forever" }])";
  const Play play(text);
  CHECK(play.tell("transaction_ended", "{detail} {s}") == "timed_out 70");
  CHECK(play.tell("effect", "{message}@{s}") == "2@70");
  CHECK(Play(text, {"kafka.transaction.timeout.ms=15000"}).tell("effect", "{s}") == "20");
  CHECK(Play(text, {"kafka.isolation.level=read_uncommitted"}).tell("effect", "{message}@{s}") ==
        "1@0 2@5");
}

TEST_CASE("Kafka: a restart aborts the open transaction, but repeats a committed one") {
  const std::string text = R"(
    semantics = "exactly-once"
    workload.messages = 1
    consumer.handler = "append"
    kafka.transactional.id = "orders"
    fault = [{ crash = "producer", )";
  const Play open(text + "step = 'after-publish', message = 1 }]");
  CHECK(open.tell("transaction_ended", "{detail}") == "fenced committed");
  CHECK(open.effects() == "1");

  const sim::Record commit = Play(text + "at = '1h' }]").records("transaction_ended").at(0);
  const Play committed(text + open.tell(commit, "at = '{ms}ms' }}]"));
  CHECK(committed.tell("transaction_ended", "{detail}") == "committed committed");
  CHECK(committed.effects() == "1 1");
}

TEST_CASE("Kafka: a forwarder's output and input offsets commit or abort together") {
  for (const std::string step : {"before-effect", "after-effect", "after-ack"}) {
    const Play play(
        fmt::format("{}fault = [{{ crash = 'first', message = 2, step = '{}' }}]", pipeline, step));
    CHECK(play.effects() == "1 2 3");
    CHECK(play.tell("copy_aborted") == (step == "after-effect" ? "2" : ""));
  }
  const Play resent(std::string(pipeline) +
                    "fault = [{ drop = 'ack-reply', on = 'first', message = 2 }]");
  CHECK(resent.effects() == "1 2 3");
}

TEST_CASE("Kafka: an evicted forwarder cannot commit its transaction") {
  const Play play(
      std::string(pipeline) +
          "fault = [{ pause = 'first', step = 'after-effect', message = 2, for = '50s' }]",
      {"consumer.first.count=2"});
  CHECK(play.errors("UNKNOWN_MEMBER_ID") == 1);
  CHECK(play.tell("copy_aborted") == "2");
  CHECK(play.effects() == "1 2 3");
}

TEST_CASE("Kafka: a forwarder whose transaction timed out reads that input again") {
  const Play play(
      std::string(pipeline) +
          "fault = [{ pause = 'first', step = 'after-effect', message = 2, for = '25s' }]",
      {"kafka.transaction.timeout.ms=5000"});
  CHECK(play.errors("INVALID_PRODUCER_EPOCH") == 1);
  CHECK(spell(play.report().groups.front().handled.value_or(analysis::MessageIds{})) == "1 2 2 3");
  CHECK(play.effects() == "1 2 3");
}

TEST_CASE("Kafka: a decided transaction gets its marker once the broker is back") {
  const Play play(R"(
    semantics = "exactly-once"
    workload.messages = 1
    kafka.transactional.id = "orders"
    fault = [{ crash = "broker", step = "after-confirm", message = 1, down = "5s" }])");
  CHECK(play.tell("transaction_ended", "{detail} {s}") == "committed 0");
  CHECK(play.tell("marker_stored", "{s}") == "5");
  CHECK(play.effects() == "1");
}

}  // namespace
}  // namespace acklab::testing
