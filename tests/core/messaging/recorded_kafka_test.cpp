#include "core/messaging/events.hpp"
#include "tests/core/messaging/play.hpp"
#include "tests/core/messaging/recording.hpp"

namespace acklab::testing {
namespace {

Play play_kafka(const Line& line, const std::string& text) {
  return Play(text, settings_of(line, {{"client", "kafka.library"},
                                       {"idempotence", "kafka.enable.idempotence"},
                                       {"retries", "kafka.retries"},
                                       {"in_flight", "kafka.max.in.flight"},
                                       {"partitions", "kafka.num.partitions"},
                                       {"commit", "consumer.ack"}}));
}

void check_log(const Play& run, const Json& log) {
  CHECK(run.tell("copy_stored", "{message}:{value}") == listed(log, {"id", "offset"}));
}

void check_producer(const Line& line, const Play& run) {
  check_log(run, line.observed["log"]);
  CHECK(run.tell("packet_sent publish") == listed(line.observed["produce_requests"], {"id"}));
  Words errors;
  for (const Json& request : line.observed["produce_requests"]) {
    // The model uses the Java client's name for librdkafka's _TRANSPORT too.
    const Json error = request["fault"] == "lose-ack" ? Json("NetworkException") : request["error"];
    if (!error.is_null()) errors.push_back(plain(request["id"]) + ":" + plain(error));
  }
  CHECK(run.tell("problem", "{message}:{detail}") == joined(errors));
  for (const sim::Record& settled : run.records("publish_settled")) {
    CHECK((settled.detail == messaging::Settlement::confirmed) ==
          (line.observed["delivery_reports"][run.tell(settled, "{message}")] == "ok"));
  }
}

void lost_ack(const Line& line) {
  check_producer(line, play_kafka(line, R"(
    workload.every = "10s"
    producer.resends = 0
    fault = [{ crash = "broker", step = "after-store", message = 2 }])"));
}

void reorder(const Line& line) {
  const Play run = play_kafka(line, R"(
    workload.phase = [{ messages = 1, every = "1s" }, { messages = 4, every = "0ms" }]
    kafka = { "batch.size" = 100, "retry.backoff.ms" = 1000 }
    fault = [{ fail = "publish", message = 2 }])");
  if (line.name != "reorder/client=librdkafka/idempotence=False/in_flight=1") {
    check_producer(line, run);
    return;
  }
  // Not expressed: librdkafka let 3 overtake 2 even with one request in flight. In the model, as
  // in the Java client, a batch that awaits its retry holds back the unsent ones.
  CHECK(listed(line.observed["log"], {"id"}) == "1 3 2 4 5");
  CHECK(run.tell("copy_stored") == "1 2 3 4 5");
}

void application_resend(const Line& line) {
  const Play run = play_kafka(line, R"(
    workload = { messages = 3, every = "60s" }
    kafka = { library = "librdkafka", "message.timeout.ms" = 1000 }
    fault = [{ drop = "publish-ack", message = 2 }])");
  check_log(run, line.observed["log"]);
}

void commit_and_crash(const Line& line) {
  const std::string text = fmt::format(R"(
    consumer.start = "1s"
    kafka.library = "librdkafka"
    fault = [{{ crash = "consumer", step = "{}-effect", message = 3, down = "1m" }}])",
                                       plain(line.setup["commit"]));
  const Play first = play_kafka(line, "until = '30s'" + text);
  const Play both = play_kafka(line, text);
  const Json& before = line.observed["first"];
  const Json& after = line.observed["second"];
  CHECK(first.effects() == listed(before["processed"]));
  CHECK(first.records("group_moved committed").back().value == before["committed_offset"]);
  CHECK(both.effects() == first.effects() + " " + listed(after["processed"]));
  CHECK(both.records("group_moved committed").back().value == after["committed_offset"]);
}

// What a reader at each isolation level is given, with the offsets.
Play check_readers(const Json& observed, const std::string& text) {
  Play run(text + R"(
    kafka.library = "librdkafka"
    consumer = [{ name = "read_committed", kafka.isolation.level = "read_committed" },
                { name = "read_uncommitted", kafka.isolation.level = "read_uncommitted" }])",
           {"producer.resends=0"});
  std::map<std::uint32_t, std::int64_t> offsets;
  for (const sim::Record& stored : run.records("copy_stored")) offsets[stored.item] = stored.value;
  std::vector<Words> read(2);
  for (const sim::Record& start : run.records("handler_started")) {
    read.at(run.run().topology.group_of(start.node).value)
        .push_back(fmt::format("{}:{}", start.subject.value, offsets.at(start.item)));
  }
  CHECK(joined(read[0]) == listed(observed["read_committed"], {"id", "offset"}));
  CHECK(joined(read[1]) == listed(observed["read_uncommitted"], {"id", "offset"}));
  return run;
}

// A producer here never aborts by choice, so its restart does it.
void aborted_transaction(const Line& line) {
  check_readers(line.observed, R"(
    workload = { messages = 6, every = "0ms" }
    message = [{ id = 3, at = "1s" }, { id = 4, at = "1s" },
               { id = 5, at = "5s" }, { id = 6, at = "5s" }]
    producer.kafka.transactional.id = "t"
    fault = [{ crash = "producer", step = "after-publish", message = 3 }])");
}

void open_transaction(const Line& line) {
  const std::string text = R"(
    workload.messages = 3
    producer = [{ name = "plain" }, { name = "open", kafka.transactional.id = "t" }]
    fault = [{ pause = "open", step = "after-publish", message = 2, for = "10s" }])";
  check_readers(line.observed["while_open"], "until = '5s'" + text);
  check_readers(line.observed["after_commit"], text);
}

void zombie_fencing(const Line& line) {
  const Play run = check_readers(line.observed, R"(
    workload = { messages = 2, every = "2s" }
    producer = [{ name = "a", kafka.transactional.id = "t" },
                { name = "b", kafka.transactional.id = "t", start = "1s" }]
    fault = [{ pause = "a", step = "after-publish", message = 1, for = "10s" }])");
  // The Java client's name for librdkafka's _FENCED.
  CHECK(run.tell("problem", "{node}:{detail}") == "a:ProducerFencedException");
}

void key_partitions(const Line& line) {
  const std::string partitioner =
      line.setup["partitioner"] == "murmur2_random" ? "kafka.partitioner = 'murmur2_random'" : "";
  const Play run =
      play_kafka(line, "workload = { messages = 20, keys = 20 }\nkafka.library = 'librdkafka'\n" +
                           partitioner);
  Json partitions;
  for (const sim::Record& stored : run.records("copy_stored")) {
    partitions[run.tell(stored, "key-{message}")] = run.run().topology[stored.place].partition;
  }
  CHECK(partitions.dump() == line.observed.dump());
}

TEST_CASE("The model does what Kafka 3.8.0 was recorded doing") {
  check_recording("kafka.jsonl", 22,
                  {{"lost_ack", lost_ack},
                   {"reorder", reorder},
                   {"application_resend", application_resend},
                   {"commit_and_crash", commit_and_crash},
                   {"aborted_transaction", aborted_transaction},
                   {"open_transaction", open_transaction},
                   {"zombie_fencing", zombie_fencing},
                   {"key_partitions", key_partitions}});
}

}  // namespace
}  // namespace acklab::testing
