// RabbitMQ and SQS, beyond what the recordings show.

#include <catch2/catch_test_macros.hpp>

#include "tests/core/messaging/play.hpp"

namespace acklab::testing {
namespace {

Play rabbitmq(const std::string& text, std::vector<std::string> changes = {}) {
  return Play("broker = 'rabbitmq'\n" + text, std::move(changes));
}

Play sqs(const std::string& text, std::vector<std::string> changes = {}) {
  return Play("broker = 'sqs'\n" + text, std::move(changes));
}

constexpr const char* quorum = "rabbitmq.x-queue-type=quorum";
constexpr const char* version_4_3 = "rabbitmq.version=4.3";

TEST_CASE("RabbitMQ: prefetch caps each consumer's unacked deliveries, and a quorum queue's") {
  const std::string text = R"(
    until = "1s"
    workload = { messages = 6, every = "0ms" }
    consumer = { count = 2, work = "1h" })";
  CHECK(rabbitmq(text, {"rabbitmq.prefetch_count=2"}).tell("received", "{node}") ==
        "consumer-1 consumer-2 consumer-1 consumer-2");
  CHECK(rabbitmq(text, {"rabbitmq.prefetch_count=0"}).tell("received") == "1 2 3 4 5 6");
  CHECK(rabbitmq(text, {"consumer.ack=auto"}).tell("received") == "1 2 3 4 5 6");
  const Play capped = rabbitmq(
      text, {quorum, "rabbitmq.prefetch_count=0", "consumer.count=1", "workload.messages=2001"});
  CHECK(capped.records("received").size() == 2000);
}

TEST_CASE("RabbitMQ: a silent consumer keeps its messages until the heartbeat timeout") {
  const std::string text = R"(
    workload.messages = 1
    consumer.count = 2
    fault = [{ pause = "consumer", step = "before-effect", message = 1, for = "5m" }])";
  CHECK(rabbitmq(text).tell("effect", "{node}@{s}") == "consumer-2@60 consumer-1@300");
  CHECK(rabbitmq(text, {"rabbitmq.heartbeat=0"}).tell("effect", "{node}@{s}") == "consumer-1@300");
}

TEST_CASE("RabbitMQ: a publisher's resend is a new copy, and is not flagged as redelivered") {
  const Play play = rabbitmq(R"(
    workload.messages = 1
    fault = [{ drop = "publish-ack", message = 1 }])");
  CHECK(play.tell("handler_started", "{message}:{value}") == "1:0 1:0");
  CHECK(play.group().stored_twice == 1);
  CHECK(play.group().redeliveries == 0);
}

TEST_CASE("RabbitMQ: where a requeued message goes depends on the queue") {
  const std::string text = R"(
    workload.messages = 3
    consumer.start = "1s"
    fault = [{ fail = "handler", message = 1 }])";
  const std::string unlimited = "rabbitmq.x-delivery-limit=-1";
  const std::string reject = "rabbitmq.requeue_with=reject";
  CHECK(rabbitmq(text).handled() == "1 1 2 3");
  CHECK(rabbitmq(text, {quorum}).handled() == "1 1 2 3");
  CHECK(rabbitmq(text, {quorum, unlimited}).handled() == "1 2 3 1");
  CHECK(rabbitmq(text, {quorum, unlimited, reject}).handled() == "1 2 3 1");
  CHECK(rabbitmq(text, {quorum, unlimited, reject, version_4_3}).handled() == "1 1 2 3");
  CHECK(rabbitmq(R"(
    workload.messages = 3
    consumer.start = "1s"
    fault = [{ crash = "consumer", step = "before-effect", message = 1 }])",
                 {quorum, unlimited})
            .handled() == "1 1 2 3");
}

TEST_CASE("RabbitMQ: the delivery limit is 20, and from 4.3 a nack does not count towards it") {
  const std::string text = R"(
    until = "1m"
    workload.messages = 1
    consumer.work = "1s"
    rabbitmq.x-queue-type = "quorum"
  )";
  const std::string fails = text + "fault = [{ fail = 'handler', message = 1, attempt = 'every' }]";
  const std::string crashes =
      text + "fault = [{ crash = 'consumer', step = 'before-effect', from = '0s' }]";
  CHECK(rabbitmq(fails).group().redeliveries == 20);
  CHECK(rabbitmq(fails).lost() == "1");
  CHECK(rabbitmq(fails, {"rabbitmq.x-dead-letter-exchange=dlx"}).dead_lettered() == "1");
  CHECK(rabbitmq(fails, {version_4_3}).pending() == "1");
  CHECK(rabbitmq(fails, {version_4_3, "rabbitmq.requeue_with=reject"}).group().redeliveries == 20);
  CHECK(rabbitmq(crashes, {version_4_3}).group().redeliveries == 20);
}

TEST_CASE("RabbitMQ: a crash counts against every prefetched message") {
  const Play play = rabbitmq(R"(
    workload.messages = 4
    consumer.start = "1s"
    fault = [{ crash = "consumer", step = "before-effect", message = 1, attempt = "every" }]
    [rabbitmq]
    prefetch_count = 3
    x-queue-type = "quorum"
    x-delivery-limit = 1
    x-dead-letter-exchange = "dlx")");
  CHECK(play.handled() == "1 1 4");
  CHECK(play.tell("copy_removed delivery_limit") == "1 2 3");
}

TEST_CASE("RabbitMQ: consumer_timeout closes the channel in 4.2, and only cancels in 4.3") {
  const std::string text = R"(
    until = "170s"
    workload.messages = 1
    consumer.work = "1h"
    rabbitmq.consumer_timeout = 90000)";
  const std::string no_returns = "rabbitmq.x-delivery-limit=0";
  // 4.2 looks once a minute.
  CHECK(rabbitmq(text).tell("problem", "{detail}@{s}") == "PRECONDITION_FAILED@120");
  CHECK(rabbitmq(text, {quorum, no_returns}).tell("copy_removed", "{detail}") == "delivery_limit");
  CHECK(rabbitmq(text, {version_4_3}).report().errors.empty());
  const Play cancelled = rabbitmq(text, {version_4_3, quorum, no_returns});
  CHECK(cancelled.tell("problem", "{detail}@{s}") == "basic.cancel@90");
  CHECK(cancelled.tell("copy_returned", "{detail}") == "consumer_timeout");
}

TEST_CASE("RabbitMQ: a single active consumer gets everything, until it dies or cancels") {
  const std::string text = R"(
    workload = { messages = 4, every = "1s" }
    consumer.count = 2
    rabbitmq.x-single-active-consumer = true
  )";
  for (const std::string end : {"fault = [{ crash = 'consumer-1', at = '1500ms' }]",
                                "action = [{ stop = 'consumer-1', at = '1500ms' }]"}) {
    CHECK(rabbitmq(text + end).tell("effect", "{node}") ==
          "consumer-1 consumer-1 consumer-2 consumer-2");
  }
}

TEST_CASE("RabbitMQ: a direct exchange needs equal keys, and a fanout ignores them") {
  const std::string text = R"(
    workload.messages = 3
    message = [{ id = 2, routing_key = "refund" }]
    rabbitmq.routing_key = "charge"
    consumer = [{ name = "charges", rabbitmq.binding_key = "charge" },
                { name = "refunds", rabbitmq.binding_key = "refund" }])";
  const Play direct = rabbitmq(text);
  CHECK(direct.effects_of(0) == "1 3");
  CHECK(direct.effects_of(1) == "2");
  CHECK(direct.lost().empty());
  const Play fanout = rabbitmq(text, {"rabbitmq.exchange_type=fanout"});
  CHECK(fanout.effects_of(0) == "1 2 3");
  CHECK(fanout.effects_of(1) == "1 2 3");
}

TEST_CASE("RabbitMQ: one full queue nacks a publish that the others still take") {
  const Play play = rabbitmq(R"(
    workload.messages = 2
    producer.resends = 0
    rabbitmq.x-overflow = "reject-publish"
    consumer = [{ name = "roomy" }, { name = "full", start = "1s", rabbitmq.x-max-length = 1 }])");
  CHECK(play.tell("problem basic.nack") == "2");
  CHECK(play.effects_of(0) == "1 2");
  CHECK(play.effects_of(1) == "1");
}

TEST_CASE("RabbitMQ: a quorum queue overshoots its length by one, and has no reject-publish-dlx") {
  const std::string text = R"(
    consumer.start = "1s"
    producer.resends = 0
    rabbitmq = { x-queue-type = "quorum", x-max-length = 2, x-overflow = "reject-publish" })";
  CHECK(rabbitmq(text).effects() == "1 2 3");
  const Play fallback = rabbitmq(text, {"rabbitmq.x-overflow=reject-publish-dlx"});
  CHECK(fallback.effects() == "4 5");
  CHECK(fallback.warnings().size() == 1);
}

TEST_CASE("RabbitMQ: a full queue holds a persistent producer back for as long as it takes") {
  const std::string text = R"(
    workload.messages = 60
    consumer.work = "1m"
    rabbitmq = { x-max-length = 5, x-overflow = "reject-publish" }
    fault = [{ crash = "producer", at = "10m" }, { crash = "broker", at = "20m" },
             { drop = "publish", from = "30m", until = "33m" }])";
  for (const char* change : {quorum, version_4_3, "network.latency=0ms"}) {
    const Play play = rabbitmq(text, {change});
    CHECK(play.report().status == analysis::Status::drained);
    CHECK(play.group().undercharged == 0);
    CHECK(play.group().peak_lag <= 7);
  }
}

TEST_CASE("RabbitMQ: the room in a full queue goes to whichever resend comes next") {
  const std::string text = R"(
    workload = { messages = 4, every = "1ms" }
    consumer.start = "1001ms"
    rabbitmq = { x-max-length = 1, x-overflow = "reject-publish" })";
  // With a limit on the resends, every one of them is played.
  CHECK(rabbitmq(text, {"producer.resends=1000"}).group().order_breaks > 0);
  CHECK(rabbitmq(text).group().order_breaks > 0);
}

TEST_CASE("RabbitMQ: resending what no queue is bound for leaves the run stuck") {
  const Play play = rabbitmq(R"(
    message = [{ id = 2, routing_key = "nowhere" }]
    rabbitmq.mandatory = true)");
  CHECK(play.errors("NO_ROUTE") == 1);
  CHECK(play.pending() == "2");
  CHECK(play.report().status == analysis::Status::stuck);
}

TEST_CASE("RabbitMQ: the length limit counts only ready messages") {
  const Play play = rabbitmq(R"(
    consumer.work = "1s"
    rabbitmq = { prefetch_count = 2, x-max-length = 1 })");
  CHECK(play.tell("copy_removed maxlen") == "3 4");
}

TEST_CASE("RabbitMQ: the smaller TTL applies, and only at the head") {
  const Play play = rabbitmq(R"(
    workload = { messages = 4, every = "0ms" }
    message = [{ id = 1, ttl = "2s" }, { id = 2, ttl = "1m" }, { id = 3, ttl = "1s" }]
    consumer.start = "1m"
    rabbitmq.x-message-ttl = 5000)");
  CHECK(play.tell("copy_removed expired", "{message}@{s}") == "1@2 2@5 3@5 4@5");
}

TEST_CASE("RabbitMQ: a TTL of zero reaches only a consumer who is ready") {
  const Play play = rabbitmq(R"(
    workload.messages = 3
    consumer.work = "150ms"
    rabbitmq.x-message-ttl = 0)");
  CHECK(play.effects() == "1 3");
}

TEST_CASE("RabbitMQ: a delay queue's TTL is stripped as it dead-letters") {
  const Play play = rabbitmq(R"(
    workload.messages = 2
    message = [{ id = 1, ttl = "2s" }]
    consumer.start = "1m"
    rabbitmq.delay_queue = "shared")");
  CHECK(play.tell("copy_moved_in", "{message}>{place}@{s}") == "1>orders@2");
  CHECK(play.effects() == "2 1");
}

TEST_CASE("RabbitMQ: a quorum queue keeps even transient messages through a restart") {
  const std::string text = R"(
    workload.messages = 2
    consumer.start = "5s"
    rabbitmq.delivery_mode = 1
    fault = [{ crash = "broker", at = "1s" }])";
  CHECK(rabbitmq(text).lost() == "1 2");
  CHECK(rabbitmq(text, {quorum}).effects() == "1 2");
}

TEST_CASE("RabbitMQ: without confirms, what is sent to a dead broker is lost unnoticed") {
  const std::string text = R"(
    workload = { messages = 3, every = "1s" }
    fault = [{ crash = "broker", at = "500ms" }])";
  CHECK(rabbitmq(text).effects() == "1 3 2");
  CHECK(rabbitmq(text, {"rabbitmq.confirms=false"}).lost() == "2");
}

TEST_CASE("SQS: a batch's visibility starts for all of it at once, and no crash is noticed") {
  const Play play = sqs(R"(
    workload.messages = 3
    consumer.start = "1s"
    sqs.MaxNumberOfMessages = 2
    fault = [{ crash = "consumer", step = "before-effect", message = 1 }])");
  CHECK(play.tell("received", "{message}:{value}@{s}") == "1:0@1 2:0@1 3:0@2 1:1@31 2:1@31");
}

TEST_CASE("SQS: one entry of a batch can fail alone") {
  const Play play = sqs(R"(
    workload = { messages = 4, every = "10ms" }
    sqs.send_batch_size = 3
    fault = [{ fail = "publish", message = 2 }])");
  CHECK(play.tell("packet_sent publish", "{message}@{ms}") == "1@20 2@20 3@20 2@224 4@224");
  CHECK(play.tell("problem InternalError") == "2");
}

TEST_CASE("SQS: a late delete works on a standard queue, and fails on a FIFO queue") {
  const std::string text = R"(
    until = "50s"
    workload.messages = 1
    consumer.work = "40s")";
  CHECK(sqs(text).tell("copy_removed", "{detail}@{s}") == "acked@40");
  const Play fifo = sqs(text, {"sqs.FifoQueue=true"});
  CHECK(fifo.tell("problem", "{detail}@{s}") == "InvalidParameterValue@40");
  CHECK(fifo.handled() == "1 1");
}

TEST_CASE("SQS: a delete with a superseded handle reports success, and may do nothing") {
  const std::string text = R"(
    until = "50s"
    workload.messages = 1
    consumer = { count = 2, work = "40s" })";
  CHECK(sqs(text).tell("copy_removed", "{s}") == "40");
  const Play ignored = sqs(text, {"sqs.stale_delete=ignored"});
  CHECK(ignored.records("copy_removed").empty());
  CHECK(ignored.tell("problem", "{detail}@{node}") == "stale_delete_ignored@broker-1");
}

TEST_CASE("SQS: a visibility change counts from now, up to twelve hours from the receive") {
  const Play crashed = sqs(R"(
    workload.messages = 1
    consumer.work = "100s"
    sqs.extend_visibility_every = "20s"
    fault = [{ crash = "consumer", at = "50s" }])");
  CHECK(crashed.tell("received", "{s}") == "0 70");

  const Play too_long = sqs(R"(
    until = "13h"
    workload.messages = 1
    consumer.work = "14h"
    sqs = { VisibilityTimeout = 7200, extend_visibility_every = "90m" })");
  CHECK(too_long.tell("problem", "{s}") == "37800");
  CHECK(too_long.errors("InvalidParameterValue") == 1);
  CHECK(too_long.tell("copy_returned", "{s}") == "39600");

  const Play backing_off = sqs(R"(
    workload.messages = 1
    consumer.backoff = "2s"
    fault = [{ fail = "handler", message = 1, attempt = [1, 2] }])");
  CHECK(backing_off.tell("received", "{s}") == "0 2 6");
}

TEST_CASE("SQS: every receive counts towards maxReceiveCount, whether handled or not") {
  const Play play = sqs(R"(
    workload.messages = 1
    sqs.maxReceiveCount = 2
    fault = [{ drop = "deliver", message = 1, attempt = "every" }])");
  CHECK(play.handled().empty());
  CHECK(play.tell("copy_removed", "{detail}@{s}") == "max_receive_count@60");
}

TEST_CASE("SQS: DelaySeconds hides a message, and retention deletes it unread") {
  CHECK(sqs("workload.messages = 1\nsqs.DelaySeconds = 900").tell("effect", "{s}") == "900");
  const Play play = sqs(R"(
    workload = { messages = 2, every = "2d" }
    consumer.start = "5d")");
  CHECK(play.tell("copy_removed retention", "{message}@{s}") == "1@345600");
  CHECK(play.effects() == "2");
}

TEST_CASE("SQS: a standard dead letter keeps its age, and a FIFO one starts again") {
  const std::string text = R"(
    workload.messages = 1
    sqs = { maxReceiveCount = 1, MessageRetentionPeriod = 100 }
    fault = [{ fail = "handler", message = 1 }]
    action = [{ at = "110s", redrive = true }])";
  CHECK(sqs(text).tell("copy_removed retention", "{s}") == "100");
  CHECK(sqs(text).lost() == "1");
  // It comes back as a new message, with a new receive count.
  CHECK(sqs(text, {"sqs.FifoQueue=true"}).tell("received", "{value}@{s}") == "0@0 0@110");
}

TEST_CASE("SQS: FIFO remembers an id for five minutes, which a repeat does not extend") {
  const Play play = sqs(R"(
    workload.messages = 1
    producer.timeout = "2m"
    sqs.FifoQueue = true
    fault = [{ drop = "publish-ack", message = 1, attempt = [1, 2, 3] }])");
  CHECK(play.tell("copy_absorbed", "{s}") == "120 240");
  CHECK(play.tell("copy_stored", "{s}") == "0 360");
}

TEST_CASE("SQS: content-based deduplication spans groups, unless its scope is the group") {
  const std::string text = R"(
    workload = { messages = 3, keys = 2 }
    message = [{ id = 1, body = "same" }, { id = 2, body = "same" }, { id = 3, body = "same" }]
    sqs = { FifoQueue = true, ContentBasedDeduplication = true })";
  CHECK(sqs(text).effects() == "1");
  CHECK(sqs(text, {"sqs.DeduplicationScope=messageGroup"}).effects() == "1 2");
  CHECK(sqs(text, {"sqs.ContentBasedDeduplication=false"}).effects() == "1 2 3");
}

TEST_CASE("SQS: FIFO gives a group to one consumer at a time") {
  const std::string text = R"(
    workload = { messages = 4, keys = 2, every = "0ms" }
    consumer = { count = 4, work = "1s" })";
  CHECK(sqs(text).tell("effect", "{s}") == "1 1 1 1");
  CHECK(sqs(text, {"sqs.FifoQueue=true"}).tell("effect", "{s}") == "1 1 2 2");
}

TEST_CASE("SQS: a FIFO queue refuses unkeyed messages, whoever declares it") {
  CHECK_THROWS(sqs("producer.keyed = false\nconsumer.sqs.FifoQueue = true"));
  CHECK(sqs("producer.keyed = false").effects() == "1 2 3 4 5");
}

}  // namespace
}  // namespace acklab::testing
