#include <algorithm>

#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/messaging/events.hpp"
#include "tests/core/messaging/play.hpp"
#include "tests/core/messaging/recording.hpp"

namespace acklab::testing {
namespace {

using messaging::Event;

namespace on_rabbitmq {

constexpr const char* prefilled = "\nconsumer = { start = '10s', work = '100ms' }\n";

Play play(const Line& line, const std::string& text) {
  return Play(
      "broker = 'rabbitmq'\nproducer.resends = 0\nrabbitmq.x-dead-letter-exchange = 'dlx'\n" + text,
      settings_of(line, {{"kind", "rabbitmq.x-queue-type"},
                         {"prefetch", "rabbitmq.prefetch_count"},
                         {"limit", "rabbitmq.x-delivery-limit"},
                         {"overflow", "rabbitmq.x-overflow"},
                         {"mandatory", "rabbitmq.mandatory"},
                         {"durable", "rabbitmq.durable"}}));
}

void check_confirms(const Json& confirms, const Play& run) {
  Words answers(run.records("publish_settled").size(), "ack");
  for (const sim::Record& nack : run.records("problem basic.nack")) {
    answers.at(nack.subject.value - 1) = "nack";
  }
  for (const sim::Record& returned : run.records("problem NO_ROUTE")) {
    answers.at(returned.subject.value - 1) = "return 312 NO_ROUTE, then ack";
  }
  CHECK(joined(answers) == listed(confirms));
}

void check_buffers(const Json& buffers, const Play& run) {
  Json found = Json::array();
  for (const sim::Record& record : run.run().trace) {
    if (record.kind == sim::EngineEvent::node_crashed) found.push_back(Json::array());
    if (record.kind == Event::discarded) found.back().push_back(record.subject.value);
  }
  CHECK(found.dump() == buffers.dump());
}

// Here the consumer goes on to drain what the experiment left in the queue, from `since`.
void check(const Line& line, const Play& run, sim::Instant since = {}) {
  const Json& observed = line.observed;
  Words expected;
  Json rows = observed.value("handled", Json::array());
  if (observed.contains("first")) rows.push_back(observed["first"]);
  for (const Json& row : observed.value("left", Json::array())) rows.push_back(row);
  for (const Json& row : rows) {
    const int earlier = row.value("x-delivery-count", row["redelivered"] == true ? 1 : 0);
    expected.push_back(fmt::format("{}:{}", plain(row["id"]), earlier));
  }
  Words handled;
  Words dead;
  for (const sim::Record& start : run.records("handler_started")) {
    if (start.time >= since) handled.push_back(run.tell(start, "{message}:{value}"));
  }
  for (const sim::Record& removal : run.records("copy_removed")) {
    if (std::ranges::count(run.group().dead_lettered, removal.subject) == 0) continue;
    dead.push_back(run.tell(removal, "{message}:{detail}"));
  }
  CHECK(joined(handled) == joined(expected));
  CHECK(joined(dead) == listed(observed.value("dlq", Json::array()), {"id", "reason"}));
  if (observed.contains("confirms")) check_confirms(observed["confirms"], run);
  if (observed.contains("buffered_at_each_kill")) {
    check_buffers(observed["buffered_at_each_kill"], run);
  }
}

constexpr const char* kill_at_3 = R"(
  workload.messages = 10
  fault = [{ crash = "consumer", step = "after-effect", message = 3 }])";

void kill_before_ack(const Line& line) {
  check(line, play(line, std::string(kill_at_3) + prefilled));
}

void auto_ack_kill(const Line& line) {
  check(line, play(line, "semantics = 'at-most-once'" + std::string(kill_at_3) + prefilled));
}

void requeue_once(const Line& line) {
  check(line, play(line, "workload.messages = 8\nfault = [{ fail = 'handler', message = 2 }]" +
                             std::string(prefilled)));
}

void poison(const Line& line) {
  const std::string via = line.setup["via"];
  Words tries;
  while (tries.size() < 25) tries.push_back(std::to_string(tries.size() + 1));
  const std::string text = fmt::format(
      "workload.messages = 3\nrabbitmq.requeue_with = '{}'\n"
      "fault = [{{ {}, message = 2, attempt = [{}] }}]{}",
      via == "reject-requeue" ? "reject" : "nack",
      via == "kill" ? "crash = 'consumer', step = 'before-effect'" : "fail = 'handler'",
      fmt::join(tries, ", "), prefilled);
  if (line.observed.contains("declare_refused")) {
    CHECK_THROWS_WITH(play(line, text), Catch::Matchers::ContainsSubstring("PRECONDITION_FAILED"));
  } else {
    check(line, play(line, text));
  }
}

void reject_to_dlx(const Line& line) {
  check(line, play(line, R"(
    workload.messages = 3
    consumer.on_error = "dead-letter"
    fault = [{ fail = "handler", message = 2 }])"));
}

// The first three are one batch, and so are acked together.
void ack_multiple(const Line& line) {
  check(line, play(line, R"(
    workload = { messages = 6, every = "0ms" }
    message = [{ id = 4, at = "1s" }, { id = 5, at = "1s" }, { id = 6, at = "1s" }]
    consumer.ack = "after-batch"
    rabbitmq.prefetch_count = 5
    fault = [{ crash = "consumer", step = "after-effect", message = 4 }])"));
}

void queue_ttl(const Line& line) {
  check(line, play(line, R"(
    workload.messages = 4
    message = [{ id = 4, at = "6500ms" }]
    rabbitmq.x-message-ttl = 5000)" +
                             std::string(prefilled)));
}

void ttl_while_unacked(const Line& line) {
  check(line, play(line, R"(
    workload.messages = 2
    consumer.work = "4s"
    rabbitmq.x-message-ttl = 3000
    fault = [{ fail = "handler", message = 1 }])"));
}

void max_length(const Line& line) {
  check(line,
        play(line, "workload.messages = 6\nrabbitmq.x-max-length = 3" + std::string(prefilled)));
}

void unroutable(const Line& line) {
  check(line, play(line, "workload.messages = 3\nmessage = [{ id = 2, routing_key = 'nowhere' }]"));
}

void two_consumers(const Line& line) {
  const std::string slow =
      line.setup["turns"] == "BBBBBA" ? "message = [{ id = 1, work = '5s' }]" : "";
  const Play run =
      play(line, "workload.messages = 6\nconsumer = { count = 2, work = '500ms' }\n" + slow);
  Words turns;
  for (const sim::Record& end : run.records("handler_ended")) {
    turns.push_back(
        run.tell(end, run.tell(end, "{node}") == "consumer-1" ? "A:{message}" : "B:{message}"));
  }
  CHECK(joined(turns) == listed(line.observed["handled"], {"consumer", "id"}));
}

// Not expressed: the 404 for a queue that is not durable. Here it is declared again, empty.
void broker_kill(const Line& line) {
  const std::string consumer = line.setup["hold"] == true
                                   ? "consumer.work = '1m'\nrabbitmq.prefetch_count = 2"
                                   : "consumer.start = '10s'";
  const Play run = play(line, consumer + R"(
    workload.messages = 6
    message = [{ id = 2, delivery_mode = 1 }, { id = 4, delivery_mode = 1 },
               { id = 6, delivery_mode = 1 }]
    fault = [{ crash = "broker", at = "1s" }, { crash = "consumer", at = "1s" }])");
  check(line, run, {sim::seconds(1)});
}

}  // namespace on_rabbitmq

namespace on_sqs {

Play play(const Line& line, const std::string& text) {
  return Play("broker = 'sqs'\n" + text,
              settings_of(line, {{"visibility_timeout_s", "sqs.VisibilityTimeout"},
                                 {"content_based", "sqs.ContentBasedDeduplication"},
                                 {"batch", "sqs.MaxNumberOfMessages"}}));
}

// "id:receive_count" for each message in those parts of the observation, at any depth.
void gather(const Json& part, Words& receives) {
  if (part.is_array()) {
    for (const Json& inner : part) gather(inner, receives);
  } else if (part.contains("received")) {
    gather(part["received"], receives);
  } else {
    receives.push_back(plain(part["id"]) + ":" + plain(part["receive_count"]));
  }
}

Words recorded_receives(const Line& line, const Words& parts) {
  Words receives;
  for (const std::string& part : parts) gather(line.observed[part], receives);
  return receives;
}

Words receives_in(const Play& run) {
  Words receives;
  for (const sim::Record& record : run.records("received")) {
    receives.push_back(fmt::format("{}:{}", record.subject.value, record.value + 1));
  }
  return receives;
}

void visibility_timeout(const Line& line) {
  const Play run = play(line, "workload.messages = 3\nfault = [{ fail = 'handler', message = 2 }]");
  CHECK(receives_in(run) == recorded_receives(line, {"first", "before_timeout", "after_timeout"}));
  CHECK(run.tell("received", "{s}") == "0 0 0 1");
}

void stale_receipt(const Line& line) {
  const Play run = play(line, "workload.messages = 1\nconsumer = { count = 2, work = '1500ms' }");
  CHECK(receives_in(run) == recorded_receives(line, {"received", "left"}));
  CHECK(run.report().errors.empty());
}

// Not expressed, here and below: the receive count in the dead-letter queue, which nothing reads.
void max_receive_count(const Line& line) {
  const Play run = play(line, R"(
    workload.messages = 1
    sqs.maxReceiveCount = 3
    fault = [{ fail = "handler", message = 1, attempt = "every" }])");
  CHECK(receives_in(run) == recorded_receives(line, {"rounds", "left"}));
  CHECK(run.dead_lettered() == listed(line.observed["dlq"], {"id"}));
}

void fifo_dedup(const Line& line) {
  const Play run = play(line, R"(
    workload = { messages = 3, every = "1500ms" }
    sqs.FifoQueue = true
    fault = [{ drop = "publish-ack", message = 2, attempt = [1, 2] }])");
  REQUIRE(line.has_caveat);
  CHECK(run.tell("packet_sent publish") == "1 2 2 3 2");
  CHECK(receives_in(run) == recorded_receives(line, {"received"}));
}

void fifo_group_blocking(const Line& line) {
  const Play run = play(line, fmt::format(R"(
    workload = {{ messages = 6, keys = 2 }}
    consumer = {{ start = "1s", workers = {} }}
    sqs.FifoQueue = true
    fault = [{{ fail = "handler", message = 2 }}, {{ fail = "handler", message = 3 }}])",
                                          line.setup["batch"] == 1 ? 3 : 1));
  // AWS promises no order between the groups, which have the odd and the even ids.
  const auto by_group = [](Words receives) {
    std::ranges::stable_sort(receives, {}, [](const std::string& word) { return word[0] % 2; });
    return receives;
  };
  Words expected = recorded_receives(line, {"receives", "after_deleting_1"});
  Words left = recorded_receives(line, {"left"});
  if (line.has_caveat) std::ranges::sort(left);
  expected.insert(expected.end(), left.begin(), left.end());
  CHECK(by_group(receives_in(run)) == by_group(expected));
}

void fifo_dlq_order(const Line& line) {
  const Play run = play(line, R"(
    workload.messages = 4
    consumer.start = "1s"
    sqs = { FifoQueue = true, maxReceiveCount = 3 }
    fault = [{ fail = "handler", message = 2, attempt = "every" }])");
  if (line.has_caveat) {
    // In strict order 3 and 4 come with 2 every time, and so use up their receives with it.
    CHECK(joined(receives_in(run)) == "1:1 2:1 3:1 4:1 2:2 3:2 4:2 2:3 3:3 4:3");
    CHECK(run.dead_lettered() == "2 3 4");
    return;
  }
  CHECK(receives_in(run) == recorded_receives(line, {"receives", "left"}));
  CHECK(run.effects() == listed(line.observed["processed"]));
  CHECK(run.dead_lettered() == listed(line.observed["dlq"], {"id"}));
}

}  // namespace on_sqs

TEST_CASE("The model does what RabbitMQ 4.2.5 was recorded doing") {
  using namespace on_rabbitmq;
  check_recording("rabbitmq.jsonl", 41,
                  {{"kill_before_ack", kill_before_ack},
                   {"auto_ack_kill", auto_ack_kill},
                   {"requeue_once", requeue_once},
                   {"poison", poison},
                   {"reject_to_dlx", reject_to_dlx},
                   {"ack_multiple", ack_multiple},
                   {"queue_ttl", queue_ttl},
                   {"ttl_while_unacked", ttl_while_unacked},
                   {"max_length", max_length},
                   {"unroutable", unroutable},
                   {"two_consumers", two_consumers},
                   {"broker_kill", broker_kill}});
}

TEST_CASE("The model does what an SQS emulator was recorded doing, where AWS agrees") {
  using namespace on_sqs;
  check_recording("sqs.jsonl", 9,
                  {{"visibility_timeout", visibility_timeout},
                   {"stale_receipt", stale_receipt},
                   {"max_receive_count", max_receive_count},
                   {"fifo_dedup", fifo_dedup},
                   {"fifo_group_blocking", fifo_group_blocking},
                   {"fifo_dlq_order", fifo_dlq_order}});
}

}  // namespace
}  // namespace acklab::testing
