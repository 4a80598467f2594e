// The producer, the consumer and the gateway, which are the same code over every broker.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <fmt/format.h>

#include "core/messaging/backoff.hpp"
#include "tests/core/messaging/play.hpp"

namespace acklab::testing {
namespace {

// The test case runs once for each.
std::string each_broker() {
  return std::string("broker = '") + GENERATE("kafka", "rabbitmq", "sqs") + "'\n";
}

TEST_CASE("A crash at each step does what the handler's order of steps implies") {
  const std::string broker = each_broker();
  struct Case {
    std::string ack;
    std::string handler;
    std::string before_effect;
    std::string after_effect;
  };
  for (const Case& each : std::vector<Case>{{"before", "append", "", "1"},
                                            {"after", "append", "1", "1 1"},
                                            {"after", "upsert", "1", "1"},
                                            {"after", "overwrite", "1", "1"},
                                            {"after", "dedup", "1", "1"},
                                            {"after", "mark-first", "", "1"},
                                            {"after", "mark-last", "1", "1 1"},
                                            {"after", "balance", "1", "1 1"},
                                            {"after", "notify", "1", "1 1"}}) {
    INFO(broker << each.ack << " " << each.handler);
    const auto effects = [&](const std::string& step) {
      return Play(fmt::format("{}fault = [{{ crash = 'consumer', message = 1, step = '{}' }}]",
                              broker, step),
                  {"workload.messages=1", "consumer.ack=" + each.ack,
                   "consumer.handler=" + each.handler})
          .effects();
    };
    CHECK(effects("before-effect") == each.before_effect);
    CHECK(effects("after-effect") == each.after_effect);
  }
}

TEST_CASE("A check apart from the effect lets two workers through, and one transaction does not") {
  const std::string text = each_broker() + R"(
    workload.messages = 1
    consumer = { workers = 2, work = "5s" }
    fault = [{ duplicate = "deliver", message = 1 }])";
  CHECK(Play(text, {"consumer.handler=mark-last"}).effects() == "1 1");
  CHECK(Play(text, {"consumer.handler=dedup"}).effects() == "1");
}

TEST_CASE("The balance handler refuses an overdraft, key by key") {
  const Play play(each_broker() + R"(
    workload = { messages = 4, keys = 2, amount = -60, opening_balance = 100 }
    message = [{ id = 2, amount = 20 }]
    consumer.handler = "balance")");
  CHECK(spell(play.group().refused) == "3");
  CHECK(play.lost().empty());
  using Balances = std::vector<std::pair<std::string, scenario::Money>>;
  CHECK(play.group().balances == Balances{{"key-1", 40}, {"key-2", 60}});
}

TEST_CASE("The dedup table grows with every message, unless it is purged") {
  const std::string text = each_broker() + R"(
    workload = { messages = 10, every = "1m" }
    consumer.handler = "dedup")";
  CHECK(Play(text).group().dedup_rows == 10);
  const Play purged(text, {"consumer.dedup_ttl=150s"});
  CHECK(purged.group().peak_dedup_rows == 3);
  CHECK(purged.tell("dedup_row_removed") == "1 2 3 4 5 6 7");
}

TEST_CASE("Dead letters raise the alarm at its depth, and a redrive sends them back at its rate") {
  const std::string text = each_broker() + R"(
    workload.messages = 3
    consumer = { max_attempts = 2, dead_letter_alarm = 2 }
    rabbitmq.x-dead-letter-exchange = "dlx"
    fault = [{ fail = "handler", until = "5m" }]
  )";
  const Play left(text);
  CHECK(left.group().redeliveries == 3);
  CHECK(left.dead_lettered() == "1 2 3");
  CHECK(left.tell("alarm_raised", "{value}") == "2");

  const Play redriven(text + "action = [{ at = '10m', redrive = true, rate = 1 }]");
  CHECK(redriven.tell("effect", "{message}@{s}") == "1@600 2@601 3@602");
  CHECK(redriven.dead_lettered().empty());
  CHECK(redriven.group().redriven == 3);
}

TEST_CASE("Skipping a failed message loses it") {
  const Play play(each_broker() + R"(
    workload.messages = 3
    consumer.on_error = "skip"
    fault = [{ fail = "handler", message = 2 }])");
  CHECK(play.handled() == "1 2 3");
  CHECK(play.lost() == "2");
}

TEST_CASE("The wait before a retry doubles up to its cap, on both sides") {
  const std::string text = each_broker() + "workload.messages = 1\nkafka.retries = 0\n";
  const Play handler(text + "fault = [{ fail = 'handler', message = 1, attempt = [1, 2, 3, 4] }]",
                     {"consumer.backoff=1s", "consumer.backoff_max=5s"});
  CHECK(handler.tell("handler_started", "{s}") == "0 1 3 7 12");
  const Play publish(text + "fault = [{ fail = 'publish', message = 1, attempt = [1, 2, 3, 4] }]",
                     {"producer.backoff=1s", "producer.backoff_max=5s"});
  CHECK(publish.tell("packet_sent publish", "{s}") == "0 1 3 7 12");
}

TEST_CASE("Each kind of jitter fills its own range") {
  struct Case {
    scenario::Jitter jitter;
    std::uint32_t retry;
    std::int64_t least;
    std::int64_t most;
  };
  using enum scenario::Jitter;
  for (const Case& each : std::vector<Case>{{full, 2, 0, 400},
                                            {full, 9, 0, 1000},
                                            {equal, 2, 200, 400},
                                            {decorrelated, 0, 100, 300},
                                            {decorrelated, 9, 100, 1000}}) {
    const scenario::Backoff backoff{
        .base = sim::milliseconds(100), .cap = sim::seconds(1), .jitter = each.jitter};
    sim::DurationRange seen{sim::forever, {}};
    for (std::uint64_t seed = 0; seed < 500; ++seed) {
      const sim::Duration wait = messaging::backoff_wait(backoff, each.retry, sim::Luck(seed));
      seen = {std::min(seen.shortest, wait), std::max(seen.longest, wait)};
    }
    CHECK(seen.shortest >= sim::milliseconds(each.least));
    CHECK(seen.shortest < sim::milliseconds(each.least + 30));
    CHECK(seen.longest > sim::milliseconds(each.most - 30));
    CHECK(seen.longest <= sim::milliseconds(each.most));
  }
}

TEST_CASE("A burst shows as lag and latency, which workers bring down") {
  const std::string text = each_broker() + R"(
    workload.phase = [{ messages = 2, every = "2s" }, { messages = 10, every = "0ms" }]
    consumer = { work = "1s", ack = "contiguous" }
    rabbitmq.prefetch_count = 10)";
  const Play one(text);
  CHECK(one.group().peak_lag == 10);
  CHECK(one.group().latency_p50.value_or(sim::Duration{}).micros / 1'000'000 == 4);
  CHECK(one.group().latency_p99.value_or(sim::Duration{}).micros / 1'000'000 == 10);
  // The producer feels nothing.
  CHECK(one.tell(one.records("publish_settled confirmed").back(), "{s}") == "4");

  const Play five(text, {"consumer.workers=5"});
  CHECK(five.group().latency_max.value_or(sim::Duration{}).micros / 1'000'000 == 2);
  CHECK(five.group().throughput_per_second > 2 * one.group().throughput_per_second);
}

TEST_CASE("Acking a batch at once costs fewer requests") {
  const std::string text = each_broker() + R"(
    workload.messages = 10
    consumer.start = "2s"
    rabbitmq.prefetch_count = 10
    sqs.MaxNumberOfMessages = 10)";
  CHECK(Play(text).report().requests - Play(text, {"consumer.ack=after-batch"}).report().requests ==
        9);
}

TEST_CASE("Several producers feed a pipeline that fans out") {
  const Play play(each_broker() + R"(
    workload.messages = 4
    producer = [{ name = "web" }, { name = "app" }]
    consumer = [{ name = "enricher", handler = "forward", to = "enriched" },
                { name = "billing", from = "enriched" },
                { name = "shipping", from = "enriched", handler = "dedup" }]
    fault = [{ crash = "enricher", step = "after-effect", message = 4 }])");
  CHECK(play.tell("message_taken_up", "{node}") == "web app web app");
  CHECK(play.effects_of(1) == "1 2 3 4 4");
  CHECK(play.effects_of(2) == "1 2 3 4");
}

TEST_CASE("A cut holds messages back until it heals") {
  const std::string broker = each_broker();
  for (const std::string end : {"producer", "consumer"}) {
    const std::string text = fmt::format(
        "{}workload = {{ messages = 2, every = '2s' }}\n"
        "fault = [{{ cut = ['broker', '{}'], at = '1s'",
        broker, end);
    const Play healed(text + ", for = '10s' }]");
    CHECK(healed.effects() == "1 2");
    CHECK(healed.group().latency_max >= sim::seconds(9));
    const Play for_good(text + " }]");
    CHECK(for_good.pending() == "2");
    CHECK(for_good.report().status == analysis::Status::stuck);
  }
}

TEST_CASE("A stop lets the handler finish and ack, unless the grace runs out first") {
  const std::string text = each_broker() + R"(
    workload.messages = 1
    consumer.work = "5s"
    action = [{ at = "10s", start = "consumer-1" }, { at = "20s", send = true },
              { at = "1s", stop = "consumer-1", grace = )";
  CHECK(Play(text + "'8s' }]").tell("handler_ended", "{message}:{detail}") ==
        "1:applied 2:applied");
  const Play killed(text + "'2s' }]");
  CHECK(killed.tell("handler_ended interrupted", "{s}") == "3");
  CHECK(killed.group().total == 200);
}

TEST_CASE("A restarted producer sends its resends, and then what fell due meanwhile") {
  const std::string text = each_broker() + R"(
    workload.messages = 4
    fault = [{ crash = "producer", step = "after-publish", message = 2 }])";
  CHECK(Play(text).tell("copy_stored") == "1 2 2 3 4");
  CHECK(Play(text, {"producer.resends=0"}).tell("copy_stored") == "1 2 3 4");
}

TEST_CASE("A dual write loses an event or invents one, and an outbox does neither") {
  const std::string text = each_broker() + "workload.messages = 2\n";
  const std::string after_commit =
      text + "fault = [{ crash = 'producer', step = 'after-commit', message = 1 }]";
  CHECK(Play(after_commit, {"producer.pattern=db-then-publish"}).lost() == "1");
  CHECK(Play(after_commit, {"producer.pattern=outbox"}).effects() == "1 2");

  const Play phantom(text + "fault = [{ crash = 'producer', step = 'after-publish', message = 1 }]",
                     {"producer.pattern=publish-then-db"});
  CHECK(phantom.tell("order_committed") == "2");
  CHECK(spell(phantom.group().phantoms) == "1");

  const Play repeated(text + "fault = [{ crash = 'relay', step = 'after-publish', message = 1 }]",
                      {"producer.pattern=outbox"});
  CHECK(repeated.effects() == "1 1 2");
}

TEST_CASE("The relay publishes at its next poll") {
  const Play play(each_broker() + R"(
    workload = { messages = 3, every = "1500ms" }
    producer = { pattern = "outbox", relay_poll = "2s" })");
  CHECK(play.tell("copy_removed relayed", "{s}") == "0 2 4");
}

TEST_CASE("With no broker, a caller that waits too little repeats what is still running") {
  const std::string text = R"(
    broker = "none"
    workload.messages = 1
    producer.resends = 2
    consumer.work = "1500ms")";
  CHECK(Play(text).effects() == "1 1 1");
  CHECK(Play(text, {"producer.timeout=2s"}).effects() == "1");
  const Play failed("broker = 'none'\nfault = [{ fail = 'handler', message = 1 }]");
  CHECK(failed.tell("problem", "{detail}") == "http_500");
  CHECK(failed.group().total == 500);
}

constexpr const char* charge = R"(
  broker = "rabbitmq"
  workload.messages = 1
  consumer = { handler = "charge", on_error = "dead-letter" }
  rabbitmq.x-dead-letter-exchange = "dlx"
  gateway.idempotency_key = "message-id"
)";

TEST_CASE("The gateway replays a saved reply, a 500 too") {
  const Play lost_reply(std::string(charge) + "fault = [{ drop = 'call-reply', message = 1 }]");
  CHECK(lost_reply.tell("reply_replayed", "{s}") == "5");
  CHECK(lost_reply.effects() == "1");

  const std::string fails = std::string(charge) + "fault = [{ fail = 'gateway', message = 1 }]";
  CHECK(Play(fails).tell("reply_replayed") == "1 1");
  CHECK(Play(fails).dead_lettered() == "1");
  const std::string new_keys = "gateway.idempotency_key=per-attempt";
  CHECK(Play(fails, {new_keys}).effects() == "1");
  CHECK(Play(fails, {new_keys, "gateway.charges_on_error=true"}).effects() == "1 1");
}

TEST_CASE("The gateway refuses a key that comes with other parameters") {
  const Play play(std::string(charge) + "message = [{ id = 2, amount = 5 }]",
                  {"workload.messages=2", "gateway.idempotency_key=key"});
  CHECK(play.tell("problem idempotency_error") == "2");
  CHECK(play.effects() == "1");
}

TEST_CASE("The gateway refuses a key whose first call is still running, and does not save that") {
  const Play play(charge, {"gateway.work=6s"});
  CHECK(play.tell("problem", "{detail}") == "call_timeout idempotency_key_in_use");
  CHECK(play.tell("reply_replayed") == "1");
  CHECK(play.effects() == "1");
  CHECK(play.dead_lettered().empty());
}

TEST_CASE("The gateway forgets a key after 24 hours") {
  const std::string text =
      std::string(charge) +
      "fault = [{ crash = 'consumer', step = 'after-effect', message = 1, down = ";
  CHECK(Play(text + "'23h59m' }]").effects() == "1");
  CHECK(Play(text + "'24h' }]").effects() == "1 1");
}

TEST_CASE("The gateway takes a key of 255 characters, and no more") {
  std::string prefix = "gateway.key_prefix=";
  for (int count = 0; count < 254; ++count) prefix += "é";
  CHECK(Play(charge, {prefix}).effects() == "1");
  const Play refused(charge, {prefix + "x"});
  CHECK(refused.errors("invalid_request_error") == 1);
  CHECK(refused.effects().empty());
}

TEST_CASE("A claim blocks others until it expires, and a failure gives it up") {
  const std::string text = R"(
    broker = "sqs"
    until = "5m"
    workload.messages = 1
    consumer.handler = "claim"
  )";
  const std::string killed =
      text + "fault = [{ crash = 'consumer', step = 'before-effect', message = 1 }]";
  CHECK(Play(killed).pending() == "1");
  CHECK(Play(killed, {"consumer.claim_ttl=70s"}).tell("effect", "{s}") == "90");
  CHECK(Play(text + "fault = [{ fail = 'handler', message = 1 }]").tell("effect", "{s}") == "30");
}

}  // namespace
}  // namespace acklab::testing
