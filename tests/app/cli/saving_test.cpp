#include <set>

#include "core/store/sqlite.hpp"
#include "tests/app/cli/command_line.hpp"

namespace acklab::cli {
namespace {

TEST_CASE("Both stores give one report") {
  for (const char* command : {"run", "compare"}) {
    const Result twin = acklab({command, "three-faults", "--json", "--store", "memory"});
    CHECK(twin.status == 0);
    CHECK(twin.out == acklab({command, "three-faults", "--json", "--store", "SQLite"}).out);
  }
  const Result wrong = acklab({"run", "three-faults", "--store", "redis"});
  CHECK((wrong.status == 2 && has(wrong.err, "sqlite or memory")));
}

TEST_CASE("A saved run is the same run to every command") {
  const TemporaryFolder folder;
  const std::string saved = folder.path("run.db");
  const auto on = [](std::vector<std::string> arguments, bool is_scenario) {
    if (is_scenario) {
      arguments.insert(arguments.end(), {"--lane", "At most once", "--set", "broker=sqs"});
    }
    const Result result = acklab(arguments);
    CHECK(result.status == 0);
    return result.out;
  };
  const std::string report = on({"run", "three-faults", "--json", "--save", saved}, true);
  CHECK(on({"run", saved, "--json"}, false) == report);
  CHECK(on({"explain", "three-faults"}, true) == on({"explain", saved}, false));
  on({"export", "three-faults", "--out", folder.path("first.svg")}, true);
  on({"export", saved, "--out", folder.path("second.svg")}, false);
  CHECK(has(folder.read("first.svg"), "At most once"));
  CHECK((folder.read("first.svg") == folder.read("second.svg")));

  const gui::WindowOptions window = acklab({saved}).window.value();
  CHECK((window.stored != nullptr && window.lane == "At most once"));
  CHECK(acklab({"run", saved, "--json", "--lane", "Exactly once"}).json().at("total") == 600);
}

TEST_CASE("replay is 0 for the same run, 1 for another and 2 for no run file") {
  const TemporaryFolder folder;
  const std::string saved = folder.path("run.db");
  const nlohmann::json report = acklab({"run", "lost-ack", "--save", saved, "--json"}).json();
  const Result same = acklab({"replay", saved});
  CHECK((same.status == 0 && has(same.out, report.at("trace_hash").get<std::string>())));

  store::Connection(saved, store::Access::write)
      .execute("UPDATE records SET value = 77 WHERE id = 12");
  const Result other = acklab({"replay", saved, "--json"});
  CHECK(other.status == 1);
  CHECK(other.json().at("first_difference").at("record") == 12);

  const Result scenario = acklab({"replay", folder.write("s.toml", "seed = 2")});
  CHECK((scenario.status == 2 && has(scenario.err, "not a run file")));
}

TEST_CASE("replay says so when another model revision saved the run") {
  const TemporaryFolder folder;
  const std::string saved = folder.path("run.db");
  acklab({"run", "lost-ack", "--save", saved});
  store::Connection(saved, store::Access::write)
      .execute("UPDATE about SET value = 900 WHERE name = 'model_revision'");
  const Result replayed = acklab({"replay", saved});
  CHECK(replayed.status == 0);
  CHECK(has(replayed.out, "saved by model revision 900"));
  CHECK(has(replayed.out, "every outcome is the same"));
  CHECK_FALSE(has(replayed.out, "trace hash"));
  CHECK(acklab({"replay", saved, "--json"}).json().at("compared") == "outcomes");
  CHECK(has(acklab({"run", saved}).err, "saved by model revision 900"));
}

TEST_CASE("--save replaces nothing but a run file") {
  const TemporaryFolder folder;
  const std::string file = folder.write("s.toml", "seed = 2");
  CHECK(acklab({"run", file, "--save", file}).status == 2);
  CHECK(acklab({"run", "lost-ack", "--save", file}).status == 2);
  CHECK(acklab({"run", file, "--save", ""}).status == 2);
  CHECK(acklab({"run", file, "--save", folder.path("absent/run.db")}).status == 2);
  const Result huge =
      acklab({"run", file, "--save", folder.path("run.db"), "--set", "workload.messages=100001"});
  CHECK((huge.status == 2 && has(huge.err, "at most")));
  CHECK(folder.names() == std::set<std::string>{"s.toml"});
  CHECK(folder.read("s.toml") == "seed = 2");
}

TEST_CASE("export goes by the file's ending, and leaves no file when it refuses") {
  const TemporaryFolder folder;
  const auto exported = [&](const std::string& name, std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"export", "lost-ack", "--out", folder.path(name)});
    return acklab(options);
  };
  for (const auto& [name, start] : {std::pair{"a.PNG", "\x89PNG"},
                                    {"a.svg", "<svg"},
                                    {"a.mmd", "sequenceDiagram"},
                                    {"a.csv", "record_id,time_ms,"},
                                    {"a.jsonl", R"({"record_id":0,)"}}) {
    CHECK(exported(name).status == 0);
    CHECK(folder.read(name).starts_with(start));
  }
  CHECK(has(folder.read("a.csv"), ",orders-0@broker-1,"));
  CHECK(exported("a.mmd", {"--message", "2", "--from", "30s", "--json"}).json()["duplicates"] == 1);
  CHECK(has(folder.read("a.mmd"), "publish 2 again"));
  CHECK_FALSE(has(folder.read("a.mmd"), "lost\n"));

  const std::set<std::string> before = folder.names();
  CHECK(has(exported("b.pdf").err, ".png, .svg"));
  CHECK(has(exported("b.svg", {"--theme", "blue"}).err, "light"));
  CHECK(has(exported("b.svg", {"--from", "2s", "--to", "1s"}).err, "--to is before --from"));
  CHECK(has(exported("b.svg", {"--from", "1h"}).err, "nothing to draw"));
  CHECK(has(exported("b.svg", {"--set", "workload.messages=5000"}).err, "--message N"));
  CHECK(folder.names() == before);
}

TEST_CASE("A configuration's credentials reach no output and no file") {
  const TemporaryFolder folder;
  const std::string config = folder.write("c.properties",
                                          "acks=1\nsasl.jaas.config=Plain required \\\n"
                                          "  password=\"hunter\";\nssl.key.password: hunter\n");
  const auto check = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"three-faults", "--config", config, "--json"});
    const Result result = acklab(arguments);
    CHECK((result.status == 0 && !has(result.out + result.err, "hunter")));
  };
  check({"explain"});
  check({"run", "--trace", "--save", folder.path("run.db")});
  CHECK(has(folder.read("run.db"), "acks=1"));
  CHECK_FALSE(has(folder.read("run.db"), "hunter"));
  for (const char* name : {"a.svg", "a.mmd", "a.csv", "a.jsonl"}) {
    check({"export", "--out", folder.path(name)});
    CHECK_FALSE(has(folder.read(name), "hunter"));
  }
}

}  // namespace
}  // namespace acklab::cli
