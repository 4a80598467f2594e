// Kafka, from the producer's `send` to the replicated log.

#include <catch2/catch_test_macros.hpp>

#include "core/messaging/kafka/partitioner.hpp"
#include "tests/core/messaging/play.hpp"

namespace acklab::testing {
namespace {

TEST_CASE("Kafka: with acks = 0 nothing is answered, so nothing is retried") {
  const Play play(R"(
    workload.messages = 3
    kafka.acks = 0
    fault = [{ drop = "publish", message = 2 }])");
  CHECK(play.records("packet_sent publish-ack").empty());
  CHECK(play.lost() == "2");
  CHECK(play.group().lost_after_ack.empty());
}

TEST_CASE("Kafka: a batch is sent at most retries + 1 times, with a doubling wait") {
  const Play play(R"(
    workload.messages = 1
    network.latency = "0ms"
    producer.resends = 0
    kafka.retries = 6
    fault = [{ fail = "publish", message = 1, attempt = "every" }])");
  const std::vector<sim::Record> sends = play.records("packet_sent publish");
  REQUIRE(sends.size() == 7);
  for (std::size_t retry = 0; retry < 6; ++retry) {
    const std::int64_t middle = std::min(1000, 100 << retry);
    const sim::Duration wait = sends[retry + 1].time - sends[retry].time;
    CHECK(wait >= sim::milliseconds(middle * 8 / 10));
    CHECK(wait <= sim::milliseconds(std::min<std::int64_t>(1000, middle * 12 / 10)));
  }
  CHECK(play.lost() == "1");
}

TEST_CASE("Kafka: delivery.timeout.ms runs from the batch's creation, and its outcome is unknown") {
  const std::string text = R"(
    workload.messages = 1
    producer.resends = 0
    kafka.enable.idempotence = true
    fault = [{ drop = "publish-ack", message = 1, attempt = "every" }])";
  const Play play(text);
  CHECK(play.tell("problem REQUEST_TIMED_OUT", "{s}") == "30 60 90");
  CHECK(play.tell("problem TimeoutException", "{ms}") == "120000");
  CHECK(play.effects() == "1");
  // The application's resend has a new sequence number.
  CHECK(Play(text, {"producer.resends=1"}).effects() == "1 1");
}

TEST_CASE("Kafka: a batch leaves when it has lingered or is full") {
  const std::string text = "workload = { messages = 5, every = '10ms' }";
  const auto sends = [&](std::vector<std::string> changes) {
    return Play(text, std::move(changes)).tell("packet_sent publish", "{ms}");
  };
  CHECK(sends({}) == "5 15 25 35 45");
  CHECK(sends({"kafka.linger.ms=25"}) == "25 25 25 55 55");
  CHECK(sends({"kafka.linger.ms=1000", "kafka.batch.size=200"}) == "10 10 30 30 1040");
}

TEST_CASE("Kafka: a lost packet takes its whole batch") {
  const Play play(R"(
    semantics = "at-most-once"
    workload = { messages = 4, every = "10ms" }
    kafka.linger.ms = 15
    fault = [{ drop = "publish", message = 2 }])");
  CHECK(play.lost() == "1 2");
}

TEST_CASE("Kafka: the in-flight window belongs to the broker, not the partition") {
  const std::string text = R"(
    workload = { messages = 2, keys = 2 }
    kafka.num.partitions = 3
    kafka.max.in.flight.requests.per.connection = 1
    fault = [{ drop = "publish-ack", message = 1 }])";
  CHECK(Play(text).tell("copy_stored", "{message}@{s}") == "1@0 2@30 1@30");
  CHECK(Play(text, {"kafka.brokers=3"}).tell("copy_stored", "{message}@{s}") == "1@0 2@0 1@30");
}

TEST_CASE("Kafka: a full buffer blocks a send for max.block.ms, and then fails it") {
  const std::string text = R"(
    workload.messages = 3
    producer.resends = 0
    kafka = { "buffer.memory" = 200, "batch.size" = 100, "max.block.ms" = 5000 }
    fault = [{ pause = "broker", at = "0s", for = "8s" }])";
  const Play play(text);
  CHECK(play.tell("problem BufferExhaustedException", "{message}@{ms}") == "3@5200");
  CHECK(play.lost() == "3");
  CHECK(Play(text, {"kafka.max.block.ms=60000"}).effects() == "1 2 3");
}

TEST_CASE("Kafka: the broker recognises each of the last five batches") {
  const Play play(R"(
    workload = { messages = 12, every = "5ms" }
    kafka = { "enable.idempotence" = true, "linger.ms" = 100, "batch.size" = 200 }
    fault = [{ drop = "publish-ack", until = "1s" }])");
  CHECK(play.tell("copy_absorbed") == "1 2 3 4 5 6 7 8 9 10");
  CHECK(play.effects() == "1 2 3 4 5 6 7 8 9 10 11 12");
}

TEST_CASE("Kafka: batches behind a lost one are refused until it is stored") {
  for (const std::string lost : {"1", "2"}) {
    const Play play(
        "workload.messages = 4\nkafka.enable.idempotence = true\n"
        "fault = [{ drop = 'publish', message = " +
        lost + " }]");
    CHECK(play.errors("OUT_OF_ORDER_SEQUENCE_NUMBER") > 0);
    CHECK(play.effects() == "1 2 3 4");
  }
}

TEST_CASE("Kafka: a partition with records takes a new producer at any sequence number") {
  const Play play(R"(
    workload.messages = 4
    producer = [{ name = "a" }, { name = "b" }]
    kafka.enable.idempotence = true
    fault = [{ drop = "publish", on = "b", message = 2 }])");
  CHECK(play.effects() == "1 3 4 2");
}

TEST_CASE("Kafka: after a batch fails for good, an idempotent producer carries on") {
  const Play play(R"(
    workload.messages = 4
    message = [{ id = 4, at = "5m" }]
    producer.resends = 0
    kafka = { "enable.idempotence" = true, retries = 3 }
    fault = [{ fail = "publish", message = 2, attempt = "every" }])");
  CHECK(play.effects() == "1 3 4");
  CHECK(play.lost() == "2");
}

TEST_CASE("Kafka: a new leader recognises what it had replicated") {
  const std::string text = R"(
    workload.messages = 2
    kafka.default.replication.factor = 3
    fault = [{ drop = "publish-ack", message = 2 },
             { crash = "broker-1", at = "1s", down = "forever" }])";
  CHECK(Play(text).effects() == "1 2 2");
  const Play idempotent(text, {"kafka.enable.idempotence=true"});
  CHECK(idempotent.tell("copy_absorbed", "{message}@{host}") == "2@broker-2");
  CHECK(idempotent.effects() == "1 2");
}

TEST_CASE("Kafka: murmur2 gives the values of Kafka's and librdkafka's own tests") {
  struct Vector {
    std::string_view key;
    std::uint32_t hash;
    std::uint32_t of_twelve;
  };
  for (const Vector& vector :
       std::vector<Vector>{{"21", 0xc5f2f8ec, 0},
                           {"foobar", 0xd0e47bbe, 6},
                           {"a-little-bit-long-string", 0xc53b1da0, 8},
                           {"a-little-bit-longer-string", 0xa768c9c3, 11},
                           {"lkjh234lh9fiuh90y23oiuhsafujhadof229phr9h19h89h8", 0xfc7d49cd, 5},
                           {"abc", 0x1c94221b, 3},
                           {"kafka", 0xd067cf64, 4},
                           {"giberish123456789", 0x8f552b0c, 8},
                           {"1234", 0x9fc97b14, 0},
                           {"234", 0xe7c009ca, 2},
                           {"34", 0x873930da, 6},
                           {"4", 0x5a4b5ca1, 1},
                           {"", 0x106e08d9, 9}}) {
    CHECK(messaging::kafka::murmur2(vector.key) == vector.hash);
    CHECK(messaging::kafka::hash_of_key(scenario::Partitioner::murmur2, vector.key) % 12 ==
          vector.of_twelve);
  }
}

TEST_CASE("Kafka: unkeyed records stay on one partition for batch.size bytes") {
  const Play play(R"(
    workload.messages = 24
    producer.keyed = false
    kafka = { "num.partitions" = 8, "batch.size" = 400 })");
  const std::vector<sim::Record> stored = play.records("copy_stored");
  REQUIRE(stored.size() == 24);
  std::size_t switches = 0;
  for (std::size_t index = 1; index < stored.size(); ++index) {
    if (stored[index].place == stored[index - 1].place) continue;
    CHECK(index % 4 == 0);
    ++switches;
  }
  CHECK(switches >= 3);
}

TEST_CASE("Kafka: added partitions remap a key at the producer's next metadata refresh") {
  const Play play(R"(
    workload = { messages = 3, every = "200s" }
    message = [{ id = 1, key = "key-3" }, { id = 2, key = "key-3" }, { id = 3, key = "key-3" }]
    kafka.num.partitions = 3
    action = [{ at = "1s", add_partitions = 3 }])");
  CHECK(play.tell("copy_stored", "{partition}") == "2 2 5");
  CHECK(play.tell("rebalance_completed", "{s}") == "300");
  CHECK(play.effects() == "1 2 3");
}

constexpr const char* slow_follower = R"(
  workload = { messages = 2, every = "1s" }
  kafka = { "default.replication.factor" = 3, "request.timeout.ms" = 100000 }
  fault = [{ cut = ["broker-1", "broker-3"], at = "500ms", for = "60s" }])";

TEST_CASE("Kafka: acks = all waits for every replica in sync, until the laggard is dropped") {
  const Play play(slow_follower, {"kafka.min.insync.replicas=2"});
  // The leader looks every 15 s for followers that are over 30 s behind. A bit for each broker.
  CHECK(play.tell("isr_changed", "{value:03b}@{s}") == "011@45 111@60");
  CHECK(play.tell("publish_settled confirmed", "{s}") == "0 45");
}

TEST_CASE("Kafka: consumers read only below the high watermark, whatever acks was") {
  const Play play(slow_follower, {"kafka.acks=1"});
  CHECK(play.tell("publish_settled confirmed", "{s}") == "0 1");
  CHECK(play.tell("effect", "{s}") == "0 45");
}

TEST_CASE("Kafka: below min.insync.replicas, acks = all is refused and the rest is invisible") {
  const std::string text = R"(
    workload = { messages = 2, every = "20s" }
    kafka = { "default.replication.factor" = 2, "min.insync.replicas" = 2 }
    fault = [{ crash = "broker-2", at = "1s", down = "30s" }])";
  const Play all(text);
  CHECK(all.tell("isr_changed", "{value:02b}@{s}") == "01@10 11@31");
  CHECK(all.errors("NOT_ENOUGH_REPLICAS") > 0);
  CHECK(all.tell("copy_stored", "{s}") == "0 31");

  const Play one(text, {"kafka.acks=1"});
  CHECK(one.tell("publish_settled confirmed", "{s}") == "0 20");
  CHECK(one.tell("effect", "{s}") == "0 31");

  // With the default minimum, a single copy is confirmed and read.
  CHECK(Play(text, {"kafka.min.insync.replicas=1"}).tell("effect", "{s}") == "0 20");
}

TEST_CASE("Kafka: the minimum in sync is never more than the replicas") {
  CHECK(Play("workload.messages = 2\nkafka.min.insync.replicas = 2").effects() == "1 2");
}

TEST_CASE("Kafka: a write that outlasts the in-sync set times out, and stays in the log") {
  const Play play(R"(
    workload = { messages = 2, every = "2s" }
    producer.resends = 0
    kafka = { "default.replication.factor" = 2, "min.insync.replicas" = 2 }
    fault = [{ crash = "broker-2", at = "1s", down = "5m" }])");
  CHECK(play.tell("publish_settled", "{detail}") == "confirmed given_up");
  CHECK(play.tell("effect", "{message}@{s}") == "1@0 2@301");
}

TEST_CASE("Kafka: the old leader truncates to where it diverges, and offsets are reused") {
  const Play play(R"(
    workload.messages = 4
    message = [{ id = 4, at = "15s" }]
    kafka = { "default.replication.factor" = 2, acks = 1 }
    fault = [{ cut = ["broker-1", "broker-2"], at = "50ms", for = "5s" },
             { crash = "broker-1", at = "1s", down = "20s" }])");
  CHECK(play.tell("leader_elected", "{host} {detail} {s}") == "broker-2 in_sync 10");
  CHECK(play.tell("copy_stored", "{message}@{value}") == "1@0 2@1 3@2 4@1");
  CHECK(play.tell("copy_removed truncated", "{message}@{host}") == "3@broker-1 2@broker-1");
  CHECK(spell(play.group().lost_after_ack) == "2 3");
}

TEST_CASE("Kafka: a new leader keeps what is above the high watermark") {
  const Play play(R"(
    workload = { messages = 2, every = "1s" }
    producer.resends = 0
    kafka = { "default.replication.factor" = 3, retries = 0 }
    fault = [{ cut = ["broker-1", "broker-3"], at = "500ms" },
             { crash = "broker-1", at = "2s", down = "forever" }])");
  CHECK(play.tell("publish_settled", "{detail}") == "confirmed given_up");
  CHECK(play.tell("effect", "{message}@{s}") == "1@0 2@11");
}

TEST_CASE("Kafka: with no replica in sync, the partition waits unless the election is unclean") {
  const std::string text = R"(
    workload = { messages = 3, every = "15s" }
    kafka.default.replication.factor = 2
    fault = [{ crash = "broker-2", at = "1s", down = "20s" },
             { crash = "broker-1", at = "16s", down = "60s" }])";
  const Play clean(text);
  CHECK(clean.tell("partition_offline", "{s}") == "25");
  CHECK(clean.tell("leader_elected", "{host} {s}") == "broker-1 76");
  CHECK(clean.effects() == "1 2 3");

  // Message 2 was confirmed and consumed. The consumer goes back to where the logs diverge.
  const Play unclean(text, {"kafka.unclean.leader.election.enable=true"});
  CHECK(unclean.tell("leader_elected", "{host} {detail} {s}") == "broker-2 unclean 25");
  CHECK(unclean.tell("copy_stored", "{message}@{value}") == "1@0 2@1 3@1");
  CHECK(unclean.tell("group_moved reset", "{value}") == "0 1");
  CHECK(unclean.effects() == "1 2 3");

  // A replica that left while the high watermark stood still has all that was confirmed.
  const Play eligible(text, {"kafka.min.insync.replicas=2"});
  CHECK(eligible.tell("leader_elected", "{host} {detail} {s}") == "broker-2 eligible 25");
  CHECK(eligible.effects() == "1 2 3");
}

TEST_CASE("Kafka: a leader that the controller cannot hear is replaced, and loses its tail") {
  const Play play(R"(
    workload = { messages = 3, every = "6s" }
    kafka = { "default.replication.factor" = 2, acks = 1 }
    fault = [{ cut = ["broker-1", "broker-2"], at = "1s", for = "30s" },
             { cut = ["broker-1", "controller"], at = "1s", for = "30s" }])");
  CHECK(play.tell("copy_stored", "{host}") == "broker-1 broker-1 broker-2");
  CHECK(play.tell("copy_removed truncated", "{message}@{s}") == "2@31");
  CHECK(play.lost() == "2");
}

TEST_CASE("Kafka: retention deletes whole segments, read or not") {
  const std::string text = R"(
    workload = { messages = 5, every = "20m" }
    kafka = { "retention.ms" = 3600000, "segment.bytes" = 200 }
    fault = [{ crash = "consumer", at = "1s", down = "110m" }])";
  const Play play(text);
  // The first segment's newest record is an hour old at minute 80, and the next check is at 85.
  CHECK(play.tell("copy_removed retention", "{message}@{s}") == "1@5100 2@5100");
  CHECK(play.errors("OFFSET_OUT_OF_RANGE") == 1);
  CHECK(play.lost() == "2");
  CHECK(Play(text, {"kafka.auto.offset.reset=latest"}).lost() == "2 3 4 5");
  CHECK(Play(text, {"kafka.retention.ms=-1"}).lost().empty());
  CHECK(Play(text, {"kafka.retention.ms=-1", "kafka.retention.bytes=100"}).lost() == "2 3 4");
}

TEST_CASE("Kafka: a timeout shorter than the network allows does not fetch for ever") {
  const Play play(
      "workload.messages = 1\nsemantics = 'at-most-once'\nkafka.request.timeout.ms = 1");
  CHECK(play.errors("fetch_timeout") == 1);
  CHECK(play.report().status == analysis::Status::stuck);
}

}  // namespace
}  // namespace acklab::testing
