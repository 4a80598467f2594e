#include <algorithm>

#include "core/scenario/durations.hpp"
#include "core/scenario/reading/properties.hpp"
#include "core/scenario/spelling.hpp"
#include "tests/core/scenario/loading.hpp"

namespace acklab::scenario::testing {
namespace {

using sim::milliseconds;
using sim::minutes;
using sim::seconds;

SettingValue setting(const Lane& lane, std::string_view key) {
  const auto found = std::ranges::find(lane.settings, key, &SettingValue::key);
  REQUIRE(found != lane.settings.end());
  return *found;
}

KafkaProducerSettings producer_with(const std::string& kafka) {
  return scenario_of("semantics = 'vendor-defaults'\n[kafka]\n" + kafka)
      .producers[0]
      .vendor.kafka.producer;
}

LoadOptions config(const std::string& text) {
  return {.configs = {{"c.properties", text}}};
}

TEST_CASE("An empty file is five messages, at least once, on Kafka") {
  const ScenarioFile file = file_of("");
  const Scenario& scenario = file.base.scenario;
  CHECK(scenario.broker == BrokerKind::kafka);
  CHECK(scenario.workload.size() == 5);
  CHECK(scenario.latency.longest == milliseconds(2));
  CHECK(scenario.promises == std::vector{Promise::no_loss});
  CHECK(scenario.vendor.kafka.cluster.brokers == 1);
  CHECK_FALSE(scenario.producers.at(0).resends);
  CHECK(scenario.consumers.at(0).from == "orders");
  CHECK(file.warnings.empty());
  REQUIRE(file.lanes.size() == 3);
  CHECK(file.lanes[2].name == "Exactly once");
}

TEST_CASE("Presets fill in what each broker needs") {
  const auto lanes = file_of("").lanes;
  CHECK(lanes[0].scenario.consumers[0].ack == AckMode::before);
  CHECK(lanes[0].scenario.producers[0].resends == 0U);
  CHECK(lanes[0].scenario.producers[0].vendor.kafka.producer.retries == 0);
  CHECK_FALSE(lanes[0].scenario.producers[0].vendor.kafka.producer.enable_idempotence);
  CHECK_FALSE(lanes[1].scenario.producers[0].vendor.kafka.producer.enable_idempotence);
  CHECK(lanes[2].scenario.producers[0].vendor.kafka.producer.enable_idempotence);
  CHECK(lanes[2].scenario.consumers[0].handler == HandlerKind::dedup);
  CHECK(file_of("broker = 'rabbitmq'").lanes[0].scenario.consumers[0].ack == AckMode::automatic);
  CHECK(file_of("broker = 'sqs'").lanes[2].scenario.consumers[0].vendor.sqs.fifo);

  const Scenario plain = scenario_of("semantics = 'vendor-defaults'");
  CHECK(plain.consumers[0].ack == AckMode::automatic);
  CHECK(plain.consumers[0].vendor.kafka.consumer.auto_offset_reset == OffsetReset::latest);
  const Scenario rabbit = scenario_of("semantics = 'vendor-defaults'\nbroker = 'rabbitmq'");
  CHECK(rabbit.consumers[0].ack == AckMode::after);
  CHECK(rabbit.consumers[0].vendor.rabbitmq.prefetch_count == 0);
  CHECK_FALSE(rabbit.producers[0].vendor.rabbitmq.persistent);
}

TEST_CASE("Later wins: default, preset, config, file, lane, --set") {
  LoadOptions options = config("retries=1\nlinger.ms=1\nbatch.size=1\nmax.block.ms=1");
  options.overrides = {"kafka.max.block.ms=9", "kafka.max.block.ms = 4"};
  const ScenarioFile file = file_of(R"(
    kafka = { linger.ms = 2, batch.size = 2, max.block.ms = 2 }
    consumer.ack = "contiguous"
    [[lane]]
    semantics = "at-most-once"
    kafka = { batch.size = 3, max.block.ms = 3 })",
                                    options);
  const Lane& lane = file.lanes.at(0);
  const auto from = [&](std::string_view key) {
    const SettingValue found = setting(lane, key);
    return found.value + " " + std::string(name_of(found.origin.layer));
  };
  CHECK(from("kafka.acks") == "all default");
  CHECK(from("producer.resends") == "0 preset");
  CHECK(from("kafka.retries") == "1 config");
  CHECK(from("kafka.linger.ms") == "2 file");
  CHECK(from("kafka.batch.size") == "3 lane");
  CHECK(from("kafka.max.block.ms") == "4 command-line");
  CHECK(setting(lane, "kafka.batch.size").origin.where.text() == "s.toml:6");
  CHECK(lane.scenario.consumers[0].ack == AckMode::contiguous);
  CHECK(file.base.semantics == Semantics::vendor_defaults);
}

TEST_CASE("An entry's own value beats everyone's, within one layer") {
  const std::string text = R"(
    kafka.max.poll.records = 7
    [[consumer]]
    name = "Billing"
    kafka.max.poll.records = 1
    handler = "upsert"
    [[consumer]]
    name = "audit_log"
    [[lane]]
    consumer.handler = "dedup"
    consumer.AUDIT-LOG.handler = "notify")";
  const ScenarioFile file = file_of(text, {{"consumer.billing.kafka.session.timeout.ms=7000"}});
  const auto& consumers = file.base.scenario.consumers;
  CHECK(consumers[0].name == "billing");
  CHECK(consumers[0].vendor.kafka.consumer.max_poll_records == 1);
  CHECK(consumers[1].vendor.kafka.consumer.max_poll_records == 7);
  CHECK(consumers[0].vendor.kafka.consumer.session_timeout == seconds(7));
  CHECK(consumers[1].vendor.kafka.consumer.session_timeout == seconds(45));
  CHECK(setting(file.base, "consumer.billing.kafka.max.poll.records").value == "1");
  CHECK(file.lanes[0].scenario.consumers[0].handler == HandlerKind::dedup);
  CHECK(file.lanes[0].scenario.consumers[1].handler == HandlerKind::notify);
  CHECK(
      error_of(text, {{"consumer.biling.count=2"}}) ==
      R"(--set consumer.biling.count: there is no consumer named "biling"; did you mean "Billing"?)");
}

TEST_CASE("A file as people type it means what a clean one does") {
  const Scenario scenario = scenario_of(
      "\xEF\xBB\xBF"
      "Semantics = ' Exactly_Once '\r\npromise = 'Order, no_loss'\r\n"
      "[Workload]\r\nMessages = '1_000'\r\nevery = '1.5 S'\r\n"
      "[network]\r\nlatency = '1ms .. 3ms'\r\n[consumer]\r\nOn-Error = 'Dead_Letter'\r\n"
      "[kafka]\r\n'linger.ms' = '20'\r\nacks = -1\r\nenable.idempotence = 'TRUE'\r\n"
      "partitioner = 'consistent_random'\r\n'partitioner.class' = 'x'\r\n"
      "partition.assignment.strategy = 'org.apache.kafka.clients.consumer.StickyAssignor, "
      "range'\r\n"
      "auto.offset.reset = 'by_duration:PT1H30M'\r\n[rabbitmq]\r\nversion = 4.3\r\n[sqs]\r\n");
  const KafkaSettings& kafka = scenario.vendor.kafka;
  CHECK(scenario.promises == std::vector{Promise::no_loss, Promise::order});
  CHECK(scenario.workload.size() == 1000);
  CHECK(scenario.workload.phases[0].every == milliseconds(1500));
  CHECK(scenario.latency.longest == milliseconds(3));
  CHECK(scenario.consumers[0].on_error == OnError::dead_letter);
  CHECK(kafka.producer.linger == milliseconds(20));
  CHECK(kafka.producer.partitioner == Partitioner::crc32);
  CHECK(kafka.consumer.assignor == Assignor::sticky);
  CHECK(kafka.consumer.reset_duration == minutes(90));
  CHECK(scenario.vendor.rabbitmq.version == RabbitVersion::v4_3);
  for (const char* list : {"promise=order,progress", R"(promise=["order", "progress"])"}) {
    CHECK(scenario_of("", {{list}}).promises == std::vector{Promise::order, Promise::progress});
  }
  CHECK(scenario_of("", {{"title=[draft]"}}).title == "[draft]");
  CHECK(scenario_of("promise = []").promises.empty());
}

TEST_CASE("A mistake is refused with its line, its cause and the nearest valid name") {
  check_refusals({
      {"[workload]\nmesages = 3", 2, R"(did you mean "workload.messages")"},
      {"messages = 3", 1, R"(did you mean "workload.messages")"},
      {"[workload]\nseed = 3", 2, R"(did you mean "seed")"},
      {"[[consumer]]\nhandlr = 'dedup'", 2, R"(did you mean "handler")"},
      {"[kafka]\nprefetch_count = 3", 2, R"(did you mean "rabbitmq.prefetch_count")"},
      {"[kafka]\nlinger = 3", 2, R"(did you mean "kafka.linger.ms")"},
      {"[kafka]\nbootstrap.server = 'a'", 2, R"(did you mean "kafka.bootstrap.servers")"},
      {"[[faults]]\ndrop = 'ack'", 1, R"(did you mean "fault")"},
      {"[kafak]", 1, "unknown key"},
      {"broker = 'rabbit'", 1, R"(did you mean "rabbitmq")"},
      {"promise = ['order', 'no-los']", 1, R"(did you mean "no-loss")"},
      {"broker = ['kafka']", 1, "one of kafka"},
      {"workload.every = 100", 1, "with its unit"},
      {"workload.every = 100ms", 1, "go in quotes"},
      {"title = \"a\nseed = 2", 1, "never closed"},
      {"seed = 2\ntitle\u00A0= 'a'", 2, "no-break space"},
      {"seed = 2\ntitle = 'caf\xE9'", 2, "save the file as UTF-8"},
      {"workload.messages = 1,000", 1, "has no comma"},
      {"title = “a”", 1, "straight quotes"},
      {"until = 00:05:00", 1, "write a duration"},
      {"kafka.linger.ms = '5ms'", 1, "a number of milliseconds"},
      {"workload.keys = 1.5", 1, "a whole number"},
      {"network.latency = '3ms..1ms'", 1, "a range"},
      {"[kafka]\nlinger.ms = 1\n'linger.ms' = 1", 3, "already given on line 2"},
      {"[kafka]\nlinger.ms = 1\nqueue.buffering.max.ms = 1", 3, "already given on line 2"},
      {"[kafka]\npartitioner = 'murmur2'\npartitioner.class = 'x'", 3, "whole name in quotes"},
      {"producer.kafka.num.partitions = 2", 1, "goes under [kafka]"},
      {"novelty = 1\nformat = 2", 2, "format 2"},
      {std::string("a\0=\0", 4), 0, "UTF-8"},
      {"[expect]\nlots = []", 2, R"(did you mean "lost")"},
      {"[expect]\npeak_lag = { maxx = 1 }", 2, "peak_lag.max"},
      {"[expect]\nlost = 0", 2, "a list"},
      {"[expect]\nconsumers.x.lost = []", 2, "no consumer named"},
      {"[[lane]]\nname = 'a'\n[[lane]]\nname = 'A'", 3, "a name of its own"},
      {"[[lane]]\nname = 'a'\nseed = -1", 3, R"(in the lane "a")"},
      {"[[lane]]\n[[lane.fault]]\ndrop = 'ack'", 2, "lanes share"},
  });
  CHECK(error_of("", {{"seed"}}) == "--set seed: write it as KEY=VALUE");
}

TEST_CASE("A letter or a bracket where TOML allows none is refused like any other mistake") {
  check_refusals({
      {"seed = 2\n[café]", 2, "saw 'é'"},
      {"Ж = 1", 1, "saw 'Ж'"},
      {"seed = 1é", 1, "expected digit"},
      {"broker = é", 1, "go in quotes"},
      {"[=", 1, "saw '='"},
      {"promise = [}", 1, "not valid TOML"},
  });
  CHECK(scenario_of("title = \"\"\"caf\\\n  é\"\"\"").title == "café");
}

TEST_CASE("A choice is suggested only where it is like what was written") {
  for (const char* text : {"broker = 'pulsar'", "kafka.acks = 2", "consumer.handler = 'x.py'"}) {
    CHECK(has(error_of(text), "takes one of"));
    CHECK_FALSE(has(error_of(text), "did you mean"));
  }
}

TEST_CASE("A real setting that is not modelled is a warning, without its value") {
  const ScenarioFile file = file_of(
      "[kafka]\nbootstrap.servers = 'hidden'\nsasl.any.thing = 'hidden'\ngroup.protocol = "
      "'consumer'\n[sqs]\nWaitTimeSeconds = 20");
  REQUIRE(file.warnings.size() == 4);
  CHECK(file.warnings[0].starts_with("s.toml:2: kafka.bootstrap.servers"));
  CHECK_FALSE(has(join(file.warnings), "hidden"));
}

TEST_CASE("An option for a broker that no lane uses is warned of") {
  const LoadOptions options = config("acks=1\nlinger.ms=1");
  const Warnings warnings = file_of("broker = 'sqs'", options).warnings;
  REQUIRE(warnings.size() == 1);
  CHECK(has(warnings[0], "this is for kafka, which no lane uses"));
  CHECK(has(file_of("", {.overrides = {"sqs.FifoQueue=true"}}).warnings.at(0),
            "add --set broker=sqs"));
  CHECK(file_of("broker = 'sqs'\nlane = [{ broker = 'kafka' }]", config("retries=1"))
            .warnings.empty());
  CHECK(file_of("broker = 'sqs'\nkafka.acks = 1").warnings.empty());
}

TEST_CASE("Kafka turns idempotence off unless it was asked for") {
  CHECK(producer_with("").enable_idempotence);
  CHECK_FALSE(producer_with("acks = 1").enable_idempotence);
  CHECK_FALSE(producer_with("retries = 0").enable_idempotence);
  CHECK(producer_with("enable.idempotence = false\nmax.in.flight = 9").max_in_flight == 9);
  CHECK(producer_with("request.timeout.ms = 200000").delivery_timeout == milliseconds(200'005));
  check_refusals(
      {
          {"acks = 1\nenable.idempotence = true", 3, "ConfigException"},
          {"retries = 0\nenable.idempotence = true", 3, "retries > 0"},
          {"max.in.flight.requests.per.connection = 6", 3, "at most 5"},
          {"acks = 0\nmax.in.flight.requests.per.connection = 6", 4, "at most 5"},
          {"acks = 1\ntransactional.id = 't'", 3, "acks = all"},
          {"enable.idempotence = false\ntransactional.id = 't'", 3, "transactional.id needs"},
          {"delivery.timeout.ms = 30004", 3, "30005"},
          {"transaction.timeout.ms = 900001\ntransactional.id = 't'", 3, "INVALID_TRANSACTION"},
          {"heartbeat.interval.ms = 45000", 3, "below session.timeout.ms"},
          {"max.poll.interval.ms = 44999\nlibrary = 'librdkafka'", 3,
           "at least session.timeout.ms"},
          {"buffer.memory = 99", 3, "RecordTooLargeException"},
          {"session.timeout.ms = 5999", 3, "INVALID_SESSION_TIMEOUT"},
          {"default.replication.factor = 3\nbrokers = 2", 3, "INVALID_REPLICATION_FACTOR"},
      },
      "semantics = 'vendor-defaults'\n[kafka]\n");
}

TEST_CASE("A preset gives way to the file, or its lane is left out") {
  for (const Lane& lane : file_of("kafka.transactional.id = 't'").lanes) {
    CHECK(lane.scenario.producers[0].vendor.kafka.producer.enable_idempotence);
    CHECK(lane.scenario.consumers[0].vendor.kafka.producer.transactional_id.empty());
  }
  CHECK(file_of("kafka.enable.idempotence = true").lanes.size() == 3);
  const ScenarioFile wide = file_of("kafka.max.in.flight.requests.per.connection = 1000");
  CHECK(wide.lanes.size() == 1);
  CHECK(wide.lanes_left_out.size() == 2);
}

TEST_CASE("librdkafka has its own defaults and names") {
  const std::string library = "library = 'librdkafka'\n";
  const KafkaProducerSettings plain = producer_with(library);
  CHECK_FALSE(plain.enable_idempotence);
  CHECK(plain.max_in_flight == 1'000'000);
  CHECK(plain.delivery_timeout == minutes(5));
  CHECK(plain.partitioner == Partitioner::crc32);
  CHECK(producer_with(library + "enable.idempotence = true").max_in_flight == 5);
  CHECK(producer_with(library + "message.timeout.ms = 1000").delivery_timeout == seconds(1));
  CHECK(producer_with(library + "message.timeout.ms = 0").delivery_timeout == sim::forever);
  CHECK(scenario_of("[kafka]\n" + library).vendor.kafka.consumer.isolation_level ==
        Isolation::read_committed);
  CHECK(has(file_of("", config("enable.auto.offset.store=false")).warnings.at(0), "librdkafka"));
}

TEST_CASE("enable.auto.commit and consumer.ack are one setting") {
  const auto ack = [](const std::string& text, const LoadOptions& options = {}) {
    return scenario_of(text, options).consumers[0].ack;
  };
  CHECK(ack("kafka.enable.auto.commit = true") == AckMode::automatic);
  CHECK(ack("kafka.enable.auto.commit = true\nbroker = 'sqs'") == AckMode::after);
  CHECK(ack("kafka.enable.auto.commit = true", {{"consumer.ack=before"}}) == AckMode::before);
  CHECK(ack("consumer.ack = 'auto'", {{"kafka.enable.auto.commit=false"}}) == AckMode::after);
  CHECK(ack("", config("enable.auto.commit=false")) == AckMode::after);
  check_refusals({{"kafka.enable.auto.commit = true\nconsumer.ack = 'after'", 2, "contradicts"}});
}

TEST_CASE("The finest unit of Kafka's retention wins") {
  const auto retention = [](const std::string& text) {
    return scenario_of("[kafka]\n" + text).vendor.kafka.cluster.retention;
  };
  CHECK(retention("log.retention.hours = 2") == minutes(120));
  CHECK(retention("log.retention.hours = 2\nlog.retention.ms = 5") == milliseconds(5));
  CHECK(retention("log.retention.hours = -1") == sim::forever);
  CHECK(retention("retention.ms = -1") == sim::forever);
}

TEST_CASE("RabbitMQ's and SQS's rules hold only where they are chosen") {
  const std::string rabbit = "broker = 'rabbitmq'\n[rabbitmq]\n";
  const auto queue = [&](const std::string& text) {
    return scenario_of(rabbit + text).consumers[0].vendor.rabbitmq;
  };
  CHECK_FALSE(queue("").delivery_limit);
  CHECK(queue("x-queue-type = 'quorum'").delivery_limit == 20U);
  CHECK_FALSE(queue("x-queue-type = 'quorum'\nx-delivery-limit = -1").delivery_limit);
  CHECK(queue("x-dead-letter-exchange = ''").dead_letter_exchange);
  CHECK(queue("heartbeat = 0").heartbeat == sim::forever);
  check_refusals(
      {
          {"x-delivery-limit = 3", 3, "PRECONDITION_FAILED"},
          {"durable = false\nx-queue-type = 'quorum'", 3, "must be durable"},
          {"durable = false\nversion = '4.3'", 3, "4.3 refuses"},
      },
      rabbit);
  check_refusals(
      {
          {"sqs.VisibilityTimeout = 43201", 2, "from 0 to 43200"},
          {"sqs.MaxNumberOfMessages = 11", 2, "from 1 to 10"},
          {"sqs.ContentBasedDeduplication = true", 2, "InvalidAttributeName"},
          {"producer.keyed = false\nsqs.FifoQueue = true", 2, "MessageGroupId"},
      },
      "broker = 'sqs'\n");
  CHECK(error_of("sqs.MaxNumberOfMessages = 11\nrabbitmq.x-delivery-limit = 3").empty());
}

TEST_CASE("Properties are read as Java reads them") {
  std::string read;
  for (const auto& [key, value, line, is_continued] :
       parse_properties({"c",
                         "\xEF\xBB\xBF# note \\\n a=1\r\n! note\rb : 2\n\nc 3\nd=x\\\n   y\ne\\ "
                         "f=\\u0041\\\\\ng\n"
                         "h=a=b\\"})) {
    read.append(std::to_string(line)).append(":").append(key).append(">").append(value) += "|";
  }
  CHECK(read == "2:a>1|4:b>2|6:c>3|7:d>xy|9:e f>A\\|10:g>|11:h>a=b|");
  const Scenario scenario =
      scenario_of("", config("acks=0\nacks = 1 \nconsumer.request.timeout.ms=7\n"));
  CHECK(scenario.producers[0].vendor.kafka.producer.acks == Acks::leader);
  CHECK(scenario.producers[0].vendor.kafka.request_timeout == seconds(30));
  CHECK(scenario.consumers[0].vendor.kafka.request_timeout == milliseconds(7));
  CHECK(has(file_of("", config("# nothing")).warnings.at(0), "no settings"));
  CHECK(error_of("", config("\nacks=2")).starts_with("c.properties:2: "));
  CHECK(has(file_of("", config("ack=1")).warnings.at(0), R"(did you mean "acks")"));
}

TEST_CASE("A value that is not quoted back has its fault named") {
  CHECK(has(error_of("", config("acks=${ACKS}")), "kafka.acks holds a placeholder"));
  CHECK(has(error_of("", config("retries=3 # enough")), "has a comment after its value"));
}

TEST_CASE("Only librdkafka lingers for a fraction of a millisecond") {
  const std::string library = "kafka.library = 'librdkafka'\n";
  const Scenario scenario = scenario_of(library, config("linger.ms=1.25"));
  CHECK(scenario.vendor.kafka.producer.linger == sim::Duration{1250});
  CHECK(has(error_of("kafka.linger.ms = 0.5"), "only librdkafka takes a fraction"));
  for (const char* value : {"-0.5", "'1.5ms'", "'1.'", "'1.5e9'"}) {
    CHECK(has(error_of(library + "kafka.linger.ms = " + value), "a number of milliseconds"));
  }
}

TEST_CASE("No credential of a configuration is echoed or kept, however broken its lines") {
  for (const char* text : {
           "sasl.jaas.config=Module required \\\n username=\"u\" \\\n password=\"hunter\";",
           "sasl.jaas.config=Module required \\ \n password=\"hunter\";",
           "sasl.password=\nhunter\nhunter.two\nhunter+/Zm9v==\nsasl.hunter",
           "ssl.keystore.key=-----BEGIN\nhunter more\n",
           "acks=all\\\nssl.key.password=hunter",
           "transactional.id=tx\\\nssl.key.password=hunter",
           "group.instance.id=a\\\nsasl.password: hunter",
           "ssl.key.password=hunter\\u12",
           "our.own.token=hunter",
       }) {
    std::string seen = error_of("", config(text));
    if (seen.empty()) {
      const ScenarioFile file = file_of("", config(text));
      REQUIRE_FALSE(file.warnings.empty());
      seen = join(file.warnings);
      for (const SettingValue& value : file.base.settings) seen += value.value;
    }
    CAPTURE(text, seen);
    CHECK_FALSE(has(seen, "hunter"));
  }
}

TEST_CASE("Durations are read exactly, and shown for people") {
  CHECK(parse_duration("1.5 s") == milliseconds(1500));
  CHECK(parse_duration("1h30m") == minutes(90));
  CHECK(parse_duration("2 Days") == minutes(2880));
  CHECK(parse_duration(".001ms") == Duration{1});
  for (const char* bad : {"", "5", "s", "-1s", "1.2.3s", "1,5s", "5 parsecs", "1m30"}) {
    CHECK_FALSE(parse_duration(bad));
  }
  CHECK_FALSE(parse_iso_duration("P1M"));
  CHECK(format_duration(milliseconds(30'219)) == "30.2 s");
  CHECK(format_duration({999'990}) == "1 s");
  CHECK(format_duration({2500}) == "2.5 ms");
  CHECK(format_duration(seconds(5400)) == "1 h 30 min");
  CHECK(format_duration(seconds(7199)) == "2 h");
  CHECK(format_duration(minutes(3600)) == "2 d 12 h");
  for (const Duration span : {Duration{}, Duration{1}, milliseconds(1500), minutes(2880)}) {
    CHECK(parse_duration(spell_duration(span)) == span);
  }
}

}  // namespace
}  // namespace acklab::scenario::testing
