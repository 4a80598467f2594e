#include "tests/core/analysis/random_scenario.hpp"

#include <cstdlib>

#include "core/scenario/load.hpp"

namespace acklab::testing {
namespace {

class Writer {
 public:
  Writer(std::uint64_t seed, Temper temper) : dice_(seed), temper_(temper) {
    broker_ =
        temper == Temper::transactional
            ? "kafka"
            : dice_.pick({"kafka", "kafka", "kafka", "rabbitmq", "rabbitmq", "sqs", "sqs", "none"});
    // A standard SQS queue accepts the delete of a frozen consumer after another has had its turn.
    if (is_hasty() && broker_ == "sqs") broker_ = "kafka";
    messages_ = 1 + dice_.below(8);
    is_pipeline_ =
        temper == Temper::transactional || (broker_ != "none" && !is_hasty() && dice_.one_in(5));
    text("broker", broker_);
    set("seed", std::to_string(seed));
    if (is_wild()) {
      text("semantics",
           dice_.pick({"at-most-once", "at-least-once", "exactly-once", "vendor-defaults"}));
    } else if (temper == Temper::careful) {
      text("semantics", dice_.pick({"at-least-once", "exactly-once"}));
    } else {
      text("semantics", is_hasty() ? "at-most-once" : "exactly-once");
    }
    if (is_wild()) maybe_text("until", {"150ms", "2s", "40s", "9d"}, 8);
    maybe_text("network.latency", {"0ms", "1ms..30ms", "50ms"});
    workload();
    producer();
    if (broker_ == "kafka") kafka();
    if (broker_ == "rabbitmq") rabbitmq();
    if (broker_ == "sqs") sqs();
    consumers();
    for (std::uint32_t left = dice_.below(3); left > 0 && dice_.one_in(2); --left) action();
    for (std::uint32_t left = dice_.below(5); left > 0; --left) fault();
  }

  std::string take() { return std::move(text_); }

 private:
  using Choices = std::initializer_list<std::string_view>;

  bool is_wild() const { return temper_ == Temper::anything; }
  bool is_hasty() const { return temper_ == Temper::hasty; }
  void line(std::string_view words) { text_.append(words).append("\n"); }
  void set(std::string_view key, const std::string& value) {
    line(std::string(key) + " = " + value);
  }
  void text(std::string_view key, const std::string& value) { set(key, '"' + value + '"'); }
  void maybe_text(std::string_view key, Choices choices, std::uint32_t odds = 3) {
    if (dice_.one_in(odds)) text(key, dice_.pick(choices));
  }
  void if_wild(std::string_view key, Choices choices, std::uint32_t odds = 4) {
    if (is_wild()) maybe_text(key, choices, odds);
  }
  std::string some_message() { return std::to_string(1 + dice_.below(messages_)); }
  std::string some_time() {
    return dice_.pick({"0s", "4ms", "107ms", "250ms", "1s", "10s", "46s", "2m"});
  }
  std::string some_outage() {
    return is_wild() && dice_.one_in(8)
               ? "forever"
               : dice_.pick({"1ms", "1s", "10s", "50s", "130s", "6m", "32m"});
  }
  std::string some_group() { return is_pipeline_ && dice_.one_in(2) ? "first" : "last"; }

  void workload() {
    line("[workload]");
    set("messages", std::to_string(messages_));
    maybe_text("every", {"0ms", "3ms", "20s"});
    maybe_text("keys", {"2", "3"}, 2);
    if (!dice_.one_in(3)) return;
    line("[[message]]");
    set("id", some_message());
    maybe_text("at", {"0s", "150ms", "70s"});
    maybe_text("work", {"2s", "20s"});
    maybe_text("transaction", {"250ms"});
    if_wild("amount", {"-150", "300"});
    if_wild("ttl", {"0s", "500ms"});
    if_wild("routing_key", {"elsewhere"}, 8);
  }

  void producer() {
    line("[producer]");
    if (broker_ != "sqs") maybe_text("keyed", {"false"}, 6);
    maybe_text("backoff", {"50ms", "2s"}, 5);
    maybe_text("jitter", {"full", "equal", "decorrelated"}, 5);
    // Resending without limit never ends where a queue refuses for good, or where a handler takes
    // longer than its caller waits.
    const bool may_storm = broker_ == "rabbitmq" || broker_ == "none";
    if_wild("resends", {"0", "1", "3", "20"}, may_storm ? 1 : 4);
    if (broker_ == "none" && !is_wild()) text("timeout", "2m");
    if (is_wild()) {
      maybe_text("pattern", {"db-then-publish", "publish-then-db", "outbox", "outbox"});
      maybe_text("relay_tracks", {"last-id", "log-position"});
    } else if (temper_ == Temper::careful) {
      maybe_text("pattern", {"outbox"}, 5);
      maybe_text("relay_tracks", {"log-position"});
    }
    if (broker_ == "kafka" && !is_hasty() && dice_.one_in(6)) {
      has_transactions_ = true;
      text("kafka.transactional.id", "orders");
    }
  }

  void kafka() {
    line("[kafka]");
    replicas_ = dice_.one_in(2) ? 1 : 2 + dice_.below(2);
    set("default.replication.factor", std::to_string(replicas_));
    maybe_text("min.insync.replicas", {"2"});
    maybe_text("num.partitions", {"2", "3"}, 2);
    const bool is_java = !dice_.one_in(4);
    if (!is_java) text("library", "librdkafka");
    maybe_text("linger.ms", {"0", "200"});
    maybe_text("batch.size", {"100", "200"}, 5);
    maybe_text("buffer.memory", {"200"}, 10);
    maybe_text("max.in.flight.requests.per.connection", {"1", "2"}, 4);
    maybe_text("max.poll.records", {"1", "2"}, 4);
    maybe_text("partition.assignment.strategy", {"cooperative-sticky", "roundrobin", "sticky"});
    maybe_text("group.instance.id", {"static"}, 5);
    maybe_text("metadata.max.age.ms", {"1000"});
    if (!has_transactions_ && !is_pipeline_) if_wild("acks", {"0", "1"});
    if_wild("unclean.leader.election.enable", {"true"}, 2);
    if_wild("auto.offset.reset", {"latest", "none", "by_duration:PT1S"}, 6);
    if (is_java) if_wild("max.poll.interval.ms", {"1000", "15000"}, 6);
    if_wild("retention.ms", {"1000"}, 6);
    if_wild("segment.bytes", {"200"}, 6);
    if_wild("offsets.retention.minutes", {"1"}, 6);
  }

  void rabbitmq() {
    line("[rabbitmq]");
    const bool is_quorum = dice_.one_in(2);
    if (is_quorum) text("x-queue-type", "quorum");
    maybe_text("version", {"4.3"});
    maybe_text("prefetch_count", {"0", "3"}, 2);
    maybe_text("requeue_with", {"reject"});
    // Its way back asks for no confirm, so it loses messages if the work queue can be full.
    const bool has_retry_queue = dice_.one_in(6);
    if (has_retry_queue) text("retry_queue_ttl", "500");
    maybe_text("x-single-active-consumer", {"true"}, 5);
    if_wild("consumer_timeout", {"1000"}, 6);
    if_wild("x-dead-letter-exchange", {"dlx"}, 2);
    if (is_quorum) if_wild("x-delivery-limit", {"-1", "1"}, 2);
    if (temper_ == Temper::careful && !is_pipeline_ && !has_retry_queue && dice_.one_in(3)) {
      text("x-max-length", dice_.pick({"1", "2"}));
      text("x-overflow", "reject-publish");
    }
    if_wild("x-max-length", {"0", "2"}, 5);
    if_wild("x-overflow", {"reject-publish", is_quorum ? "drop-head" : "reject-publish-dlx"});
    if_wild("x-message-ttl", {"0", "900"}, 6);
    if_wild("delivery_mode", {"1"});
    if_wild("delay_queue", {"shared", "per-delay"});
    if_wild("mandatory", {"true"}, 8);
  }

  void sqs() {
    line("[sqs]");
    maybe_text("FifoQueue", {"true", "false"});
    maybe_text("MaxNumberOfMessages", {"3", "10"});
    maybe_text("send_batch_size", {"2", "10"}, 5);
    maybe_text("DelaySeconds", {"1"}, 6);
    maybe_text("extend_visibility_every", {"10s"}, 5);
    if_wild("VisibilityTimeout", {"0", "1"}, 6);
    if_wild("maxReceiveCount", {"1", "2"});
    if_wild("stale_delete", {"ignored"}, 6);
    if_wild("MessageRetentionPeriod", {"60"}, 6);
  }

  void consumers() {
    if (is_pipeline_) {
      line("[[consumer]]");
      text("name", "first");
      text("handler", "forward");
      text("to", "middle");
      maybe_text("count", {"2"});
      text("ack", dice_.pick({"after", "after-batch"}));
      const bool is_atomic = temper_ == Temper::transactional || dice_.one_in(2);
      if (broker_ == "kafka" && is_atomic) text("kafka.transactional.id", "first");
    }
    line("[[consumer]]");
    text("name", "last");
    if (is_pipeline_ && (!is_wild() || !dice_.one_in(4))) text("from", "middle");
    maybe_text("count", {"2", "3"});
    maybe_text("start", {"300ms", "5s"}, 5);
    maybe_text("work", {"0ms", "700ms"}, 4);
    maybe_text("backoff", {"100ms"}, 5);
    if (is_hasty()) return;
    if (!is_wild()) {
      // Several workers that each commit their own offset can commit past one another.
      if (dice_.one_in(3)) {
        text("ack", "contiguous");
        text("workers", "3");
      } else {
        maybe_text("ack", {"after-batch"});
      }
      return;
    }
    maybe_text("workers", {"3"}, 4);
    maybe_text("ack", {"before", "after", "after-batch", "contiguous", "auto"}, 2);
    maybe_text("handler",
               {"append", "upsert", "overwrite", "dedup", "dedup", "mark-first", "mark-last",
                "balance", "notify", "charge", "claim"},
               2);
    maybe_text("on_error", {"dead-letter", "skip"}, 4);
    maybe_text("max_attempts", {"2"}, 4);
    maybe_text("claim_ttl", {"5s"}, 2);
    line("[gateway]");
    maybe_text("idempotency_key", {"message-id", "per-attempt", "key"}, 2);
  }

  void action() {
    const std::string at = some_time();
    line("[[action]]");
    text("at", at);
    const std::uint32_t kind = dice_.below(5);
    if (kind == 0) {
      set("send", "true");
    } else if (kind == 1 && broker_ == "kafka") {
      set("add_partitions", "1");
    } else if (kind == 2) {
      set("redrive", "true");
    } else if (kind == 3) {
      text("start", some_group());
    } else {
      const std::string instance = some_group() + "-1";
      text("stop", instance);
      maybe_text("grace", {"0s", "100ms"});
      line("[[action]]");
      text("at", dice_.one_in(2) ? at : "3m");
      text("start", instance);
    }
  }

  void when() {
    if (dice_.one_in(6)) {
      set("chance", dice_.pick({"0.1", "0.3"}));
      text("until", "5m");
    } else {
      set("message", some_message());
      if (dice_.one_in(4))
        set("attempt", is_wild() && dice_.one_in(4) ? "\"every\"" : dice_.pick({"2", "[1, 2]"}));
    }
  }

  void packet_fault() {
    const std::string packet =
        dice_.pick({"publish", "publish-ack", "deliver", "ack", "ack-reply", "call", "call-reply",
                    "replicate", "fetch", "replica-fetch"});
    // A commit that arrives late takes Kafka's offset back to records that were handled.
    const bool is_delay = dice_.one_in(3) && !(is_hasty() && packet == "ack");
    text(is_delay ? "delay" : "drop", packet);
    if (is_delay) text("by", dice_.pick({"150ms", "2s", "40s"}));
    if (packet.starts_with("publish")) {
      text("on", is_pipeline_ && dice_.one_in(2) ? "first" : "producer");
    } else if (!packet.starts_with("replica")) {
      text("on", some_group());
    }
    if (packet.ends_with("fetch")) {
      set("nth", some_message());
    } else {
      when();
    }
  }

  std::string some_node() {
    const std::string kind =
        dice_.pick({"producer", "relay", "broker", "broker", "consumer", "consumer"});
    if (kind == "consumer") return some_group() + dice_.pick({"", "-1"});
    return kind == "broker" && dice_.one_in(2)
               ? "broker-" + std::to_string(1 + dice_.below(replicas_))
               : kind;
  }

  void node_fault() {
    const std::string node = some_node();
    const bool is_crash = !dice_.one_in(3);
    text(is_crash ? "crash" : "pause", node);
    text(is_crash ? "down" : "for", some_outage());
    if (dice_.one_in(3)) {
      text("at", some_time());
      return;
    }
    if (node.starts_with("broker")) {
      text("step", dice_.pick({"after-store", "after-confirm"}));
    } else if (node == "producer" || node == "relay") {
      text("step",
           dice_.pick({"after-publish", node == "relay" ? "after-publish" : "after-commit"}));
    } else {
      text("step", dice_.pick({"before-effect", "after-effect", "after-ack"}));
    }
    when();
  }

  void fault() {
    line("[[fault]]");
    const std::uint32_t kind = dice_.below(10);
    if (kind < 3) {
      packet_fault();
    } else if (kind < 7) {
      node_fault();
    } else if (kind == 7) {
      const std::string one_end =
          dice_.pick({"producer", "broker-1", "last-1", is_pipeline_ ? "first-1" : "last"});
      set("cut", "[\"" + one_end + "\", \"" +
                     (one_end == "broker-1" ? dice_.pick({"broker-2", "controller"}) : "broker") +
                     "\"]");
      text("at", some_time());
      text("for", some_outage());
    } else if (kind == 8 && temper_ != Temper::transactional && !is_hasty() && dice_.one_in(2)) {
      text("duplicate", "deliver");
      text("on", some_group());
      when();
    } else {
      const std::string what = dice_.pick({"handler", "handler", "publish", "gateway"});
      text("fail", what);
      text("on", what == "publish" ? "producer" : some_group());
      when();
    }
  }

  Dice dice_;
  Temper temper_;
  std::string text_;
  std::string broker_;
  std::uint32_t messages_ = 0;
  std::uint32_t replicas_ = 1;
  bool is_pipeline_ = false;
  bool has_transactions_ = false;
};

}  // namespace

std::string random_scenario(std::uint64_t seed, Temper temper) {
  return Writer(seed, temper).take();
}

scenario::Scenario load_text(const std::string& text) {
  // One lane loads faster than the three that a file without any gets.
  return scenario::load({"test.toml", text + "\n[[lane]]\nname = 'only'"}).base.scenario;
}

std::uint64_t seeds_to_try(std::uint64_t usual) {
  const char* asked = std::getenv("ACKLAB_SEEDS");
  return asked == nullptr ? usual : std::stoull(asked);
}

}  // namespace acklab::testing
