#include <catch2/catch_test_macros.hpp>

#include "app/cli/json.hpp"
#include "app/cli/text_table.hpp"
#include "core/analysis/fields/expectations.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/spelling.hpp"
#include "tests/app/cli/command_line.hpp"

namespace acklab::cli {
namespace {

analysis::Report two_groups() {
  analysis::Report report{.status = analysis::Status::stuck, .sent = 3, .trace_hash = 0xabc};
  report.errors = {{"NOT_ENOUGH_REPLICAS", 2}};
  report.groups = {{.name = "first", .sent = 3, .lost = {{1}}}, {.name = "last", .sent = 2}};
  analysis::GroupReport& last = report.groups.back();
  last.effects = {{2}, {2}};
  last.total = 9'007'199'254'740'993;
  last.balances = {{{"key-1", -5}}};
  last.broken = {scenario::Promise::no_loss, scenario::Promise::order};
  last.latency_p50 = sim::Duration{1500};
  last.anomalies = {{analysis::AnomalyKind::duplicate, {2}}};
  return report;
}

std::vector<std::string> unmet(const std::string& expect) {
  const auto file = scenario::load(
      {"s.toml", "consumer = [{ name = 'first' }, { name = 'last' }]\n[expect]\n" + expect});
  return unmet_expectations(file.base.expectations, two_groups());
}

TEST_CASE("Every bundled scenario meets its expectations") {
  const Result result = acklab({"test", ACKLAB_SOURCE_DIR "/scenarios"});
  CHECK((result.status == 0 && !has(result.out, "skipped")));
}

TEST_CASE("Every acceptance case meets its expectations") {
  const Result result = acklab({"test", ACKLAB_SOURCE_DIR "/tests/acceptance"});
  CHECK((result.status == 0 && !has(result.out, "skipped")));
}

TEST_CASE("run tells the harm in money, and a duplicate is no error") {
  const Result result = acklab({"run", "three-faults"});
  CHECK(result.status == 0);
  CHECK(result.err.empty());
  CHECK(has(result.out, "  1  Drop the publish ack for 2\n"));
  CHECK(has(result.out, " 1 2 3 5 5 6 2 4\n"));
  CHECK(has(result.out, "Charged 800 for orders worth 600: 200 twice, 0 never."));
  CHECK(has(acklab({"run", "three-faults", "--lane", "at_most_once"}).out, "0 twice, 100 never"));
}

TEST_CASE("A run that did not finish says so beside its promise") {
  const Result result = acklab({"run", "three-faults", "--set", "until=150ms"});
  CHECK(has(result.out, "Kept its promise: no-loss. It was stopped early."));
}

TEST_CASE("The tables show the operator's actions and each account's balance") {
  const TemporaryFolder folder;
  const std::string file = folder.write("s.toml", R"(
    workload = { messages = 3, keys = 2 }
    consumer.handler = "balance"
    action = [{ at = "1s", send = { key = "key-2" } }]
    lane = [{ name = "Plain" }, { name = "Stopped", action = [{ at = "2s", stop = "consumer" }] }])");
  const std::string report = acklab({"run", file}).out;
  CHECK(has(report, "Actions\n  1  Send one more message at 1 s\n\n"));
  CHECK(has(report, "Balance of key-2           200\n"));
  CHECK(has(acklab({"show", file, "--lane", "Stopped"}).out, "  2  Stop"));
  CHECK_FALSE(has(acklab({"compare", file}).out, "  2  Stop"));
}

TEST_CASE("list names every bundled scenario as the other commands take it") {
  const nlohmann::json listed = acklab({"list", "--json"}).json().at("scenarios");
  CHECK(listed.size() == scenario::bundled_scenarios().size());
  CHECK(listed.at(0).at("title") == "Three faults, three promises");
  CHECK(acklab({"show", listed.back().at("name").get<std::string>()}).status == 0);
  CHECK(acklab({"list"}).out.starts_with("basics/three-faults "));
}

TEST_CASE("Help says how to call each command, and fits a narrow terminal") {
  CHECK(
      has(acklab({"export", "--help"}).out, "Usage\n  acklab export FILE --out FILE [OPTIONS]\n"));
  std::string help = acklab({"--help"}).out;
  for (const char* command : {"run", "compare", "explain", "search", "show", "test", "export"}) {
    help += acklab({command, "--help"}).out;
  }
  for (const std::string& line : scenario::split(help, '\n')) CHECK(clipped(line, 80) == line);
}

TEST_CASE("A long run leaves its sequences out") {
  const Result result = acklab({"run", "three-faults", "--json", "--set", "broker=none", "--set",
                                "workload.messages=10001"});
  CHECK(has(result.out, R"("sent":10001,)"));
  for (const char* field : {R"("handled")", R"("effects")", R"("anomalies")"}) {
    CHECK_FALSE(has(result.out, field));
  }
}

TEST_CASE("Only the result goes to standard output") {
  const Result plain = acklab({"run", "three-faults", "--json", "--set", "workload.messages=3"});
  const Result traced =
      acklab({"run", "--set", "workload.messages=3", "three-faults", "--trace", "--json"});
  CHECK(plain.out.starts_with(R"({"status":"drained","sent":3,)"));
  CHECK(has(plain.out, R"("unfired_faults":[2,3])"));
  CHECK(has(plain.err, "fault 2 never struck: Drop the publish of 4"));
  CHECK(traced.out == plain.out);
  CHECK(has(traced.err, "packet_sent"));
}

TEST_CASE("compare has a column for each lane") {
  const Result all = acklab({"compare", "three-faults"});
  CHECK(has(all.out, "At most once    Charged 500"));
  CHECK(has(all.out, "At least once   Charged 800"));
  CHECK(has(all.out, "Exactly once    Charged 600"));
  const Result one = acklab({"compare", "three-faults", "--lane", "Exactly once", "--json"});
  CHECK(one.out.starts_with(R"({"lanes":[{"name":"Exactly once","status":"drained")"));
  CHECK_FALSE(has(one.out, "At most once"));
}

TEST_CASE("show says where each value came from, and keeps no credential") {
  const TemporaryFolder folder;
  const std::string config = folder.write("c.properties", "acks=1\nsasl.password=hunter\n");
  const Result result =
      acklab({"show", folder.write("s.toml", ""), "--config", config, "--seed", "7", "--json"});
  CHECK(has(result.out, R"("seed":{"value":"7","origin":"command-line")"));
  CHECK(has(result.out, R"("kafka.acks":{"value":"1","origin":"config","where":")" + config));
  CHECK(has(result.out, R"("kafka.enable.idempotence":{"value":"false","origin":"der)"));
  CHECK(has(result.err, "sasl.password"));
  CHECK_FALSE(has(result.out + result.err, "hunter"));
  CHECK(has(acklab({"show", "three-faults"}).out, "preset at-least-once"));
}

TEST_CASE("test goes through every file, whatever it finds") {
  const TemporaryFolder folder;
  const std::string good = folder.write("deep/er/good.toml", "expect.total = 500");
  const std::string wrong =
      folder.write("wrong.toml", "[[lane]]\nname = 'a<&>\"'\nexpect.total = { min = 501 }");
  const std::string none = folder.write("none.toml", "");
  folder.write(".hidden/ignored.toml", "=");
  CHECK(acklab({"test", good, none}).status == 0);
  CHECK(acklab({"test", folder.path("")}).status == 1);

  folder.write("bad.toml", "sed = 1");
  const Result result = acklab({"test", folder.path(""), "--junit", folder.path("out.xml")});
  CHECK(result.status == 2);
  CHECK(has(result.out, wrong + ":3: total is 500, expected at least 501"));
  CHECK(has(result.out, "1 passed, 1 failed, 1 could not be read, 1 skipped"));
  CHECK(has(result.err, "bad.toml:1: unknown key"));
  const std::string xml = scenario::read_source(folder.path("out.xml")).text;
  CHECK(has(xml, R"(tests="4" failures="1" errors="1" skipped="1")"));
  CHECK(has(xml, R"(name="a&lt;&amp;&gt;&quot;")"));
  CHECK(acklab({"test", folder.path(""), "--json"})
            .out.starts_with(R"({"passed":1,"failed":1,"bad_input":1,"skipped":1,"cases":[)"));

  CHECK(acklab({"test", "--junit", good, none}).status == 2);
  CHECK(scenario::read_source(good).text == "expect.total = 500");
}

TEST_CASE("Bad input is status 2, with its cause on standard error") {
  const TemporaryFolder folder;
  const std::string scenario = folder.write("s.toml", "seed = 2");
  const std::string config = folder.write("c.properties", "acks=all");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"run"}, "FILE"},
      {{"run", "three-fault"}, R"(did you mean "three-faults"?)"},
      {{"run", "mine.toml"}, "(acklab list names those)"},
      {{"run", "lost-ack", "healthy"}, R"("healthy" is one argument too many)"},
      {{"run", "lost-ack", "-j"}, "acklab run has no option -j"},
      {{"run", "lost-ack", "--seed", "1", "--seed", "2"}, "--seed is given more than once"},
      {{"run", "lost-ack", "--set", "expect.total=3"}, R"("expect" table is written in its file)"},
      {{"run", "three-faults", "--jsno"}, "no option --jsno; did you mean --json?"},
      {{"export", "three-faults", "--ot=a.png"}, "no option --ot; did you mean --out?"},
      {{"show", "three-faults", "--trace"}, "(see acklab show --help)"},
      {{"run", "three-faults", "--set", "kafka.sasl.password hunter"}, "password: write it as"},
      {{"run", "three-faults", "--config", scenario}, "this is a scenario"},
      {{"run", config}, "give it to --config"},
      {{"help"}, "acklab --help"},
      {{"run", "three-faults", "--seed", "x"}, "--seed: seed takes a whole number"},
      {{"run", "three-faults", "--set", "brokr=sqs"}, R"(did you mean "broker")"},
      {{"run", "three-faults", "--lane", "x"}, R"(the lanes are "At most once")"},
      {{"run", "three-faults", "--config", "absent.properties"}, "cannot be read"},
      {{"comapre", "three-faults"}, R"(the command "compare")"},
      {{"--size", "800x600", "run", "three-faults"}, "window's options"},
      {{"--size", "big"}, "from 960x540"},
      {{"--at", "5"}, "with its unit"},
      {{"--view", "other"}, "--view takes one of compare, explore"},
      {{"--screenshot", "s.toml"}, ".png"},
  };
  for (const auto& [arguments, cause] : cases) {
    const Result result = acklab(arguments);
    CHECK((result.status == 2 && result.out.empty() && has(result.err, cause) && !result.window));
  }
}

TEST_CASE("With no command, the window opens") {
  CHECK_FALSE(acklab({}).window.value().scenario);
  const gui::WindowOptions window = acklab({"three-faults", "--screenshot", "a.png", "--at", "1.5s",
                                            "--size", "1280x720", "--set", "broker=sqs"})
                                        .window.value();
  CHECK(window.scenario.value().name == "basics/three-faults");
  CHECK(window.screenshot == "a.png");
  CHECK(window.at == sim::Instant{sim::milliseconds(1500)});
  CHECK(window.size.height == 720);
  CHECK(window.load.overrides == std::vector<std::string>{"broker=sqs"});
  CHECK_FALSE(window.theme);
  CHECK(acklab({"--theme", "Dark"}).window.value().theme == exports::Theme::dark);
  CHECK(has(acklab({"--theme", "drak"}).err, "dark"));
  CHECK(has(acklab({"--help"}).out, "compare"));
  CHECK(has(acklab({"run", "--help"}).out, "--trace"));
  CHECK(acklab({"--version"}).out.starts_with("acklab "));
}

TEST_CASE("JSON has the last group at the top, and each under its name") {
  const std::string json = report_json({.report = two_groups()});
  CAPTURE(json);
  CHECK(json.starts_with(R"({"status":"stuck","sent":3,"stored_twice":0,"redeliveries":0,)"));
  for (const char* part : {
           R"("balances":{"key-1":-5},"broken":["no-loss","order"],"latency_p50_ms":1.5,)",
           R"("latency_p99_ms":null)",
           R"("anomalies":[{"kind":"duplicate","message":2}])",
           R"("errors":{"NOT_ENOUGH_REPLICAS":2})",
           R"("trace_hash":"0000000000000abc","consumers":{"first":{"sent":3,)",
           R"("last":{"sent":2,)",
       }) {
    CHECK(has(json, part));
  }
}

TEST_CASE("An expectation holds or fails on each kind of field") {
  CHECK(unmet(R"(
    status = "Stuck"
    effects = [2, 2]
    lost = { max = 0 }
    total = 9007199254740993
    latency_p50_ms = { min = 1.5, max = 2 }
    broken = ["order", "no_loss"]
    balances = { key-1 = -5 }
    errors = { not_enough_replicas = { min = 1 }, PRODUCER_FENCED = 0 }
    anomalies = ["duplicate 2"]
    trace_hash = "0000000000000ABC"
    consumers.first.lost = [1])")
            .empty());
  const std::vector<std::pair<std::string, std::string>> failures{
      {"effects = [2]", "effects is [2, 2], expected [2]"},
      {"effects.max = 1", "effects has length 2, expected at most 1"},
      {"total = 9007199254740992", "total is 9007199254740993, expected 9007199254740992"},
      {"status = 'drained'", "status is stuck, expected drained"},
      {"errors = {}", "errors is [NOT_ENOUGH_REPLICAS = 2], expected []"},
      {"handled = []", "this run's report has no handled"},
      {"latency_p99_ms.max = 9", "this run's report has no latency_p99_ms"},
      {"balances.key-2 = 0", "this run's report has no balances.key-2"},
      {"consumers.first.lost = []", "consumers.first.lost is [1], expected []"},
  };
  for (const auto& [expect, failure] : failures) {
    CHECK(unmet(expect) == std::vector{"s.toml:3: " + failure});
  }
}

TEST_CASE("A table wraps its last column, and is not widened by one long cell") {
  TextTable table({.wrap_at = 16, .widest_column = 4, .right_aligned = 0});
  table.add({"1", "one two three four"});
  table.add({"1000", "five"});
  table.add({"100000", "six"});
  CHECK(table.text() == "   1   one two\n       three\n       four\n1000   five\n100000   six\n");
}

TEST_CASE("An option that is printed for pasting stays one word to a shell") {
  CHECK(shell_word("consumer.billing.handler=dedup") == "consumer.billing.handler=dedup");
  CHECK(shell_word("consumer.Ann's $job.ack=after") == R"('consumer.Ann'\''s $job.ack=after')");
}

TEST_CASE("Columns line up whatever the letters, and text cannot steer the terminal") {
  TextTable table;
  table.add({"µs", "a"});
  table.add({"支払", "b"});
  table.add({"\x1b[2J", "c"});
  CHECK(table.text() == "µs     a\n支払   b\n [2J   c\n");
}

}  // namespace
}  // namespace acklab::cli
