#include <algorithm>
#include <csignal>
#include <thread>

#include "core/scenario/spelling.hpp"
#include "tests/app/cli/command_line.hpp"

namespace acklab::cli {
namespace {

// A file in which each lost confirm costs one duplicate.
struct LossyConfirms {
  Result sweep(std::vector<std::string> options) const {
    options.insert(options.begin(), {"sweep", file});
    return acklab(options);
  }

  TemporaryFolder folder;
  std::string file = folder.write("lossy.toml", R"(
    broker = "rabbitmq"
    promise = "no-duplicates"
    workload.messages = 4
    [[fault]]
    drop = "publish-ack"
    chance = 0.3)");
};

TEST_CASE_METHOD(LossyConfirms, "sweep has a row for each combination, whatever the jobs") {
  const auto with_jobs = [&](const char* jobs) {
    return sweep({"--seeds", "1..20", "--vary", "consumer.handler=append,dedup", "--vary",
                  "fault.1.chance=0,30%", "--json", "--jobs", jobs});
  };
  const Result swept = with_jobs("1");
  CHECK(swept.status == 0);
  CHECK(swept.out == with_jobs("3").out);
  const nlohmann::json json = swept.json();
  CHECK(json.at("runs") == 80);
  CHECK(json.at("complete") == true);
  REQUIRE(json.at("rows").size() == 4);
  const nlohmann::json& harmed = json.at("rows").at(1);
  CHECK(harmed.at("settings") ==
        nlohmann::json{{"consumer.handler", "append"}, {"fault.1.chance", "30%"}});
  CHECK(harmed.at("broken_runs") > 0);
  CHECK(harmed.at("broken_runs") == json.at("broken_runs"));
  const nlohmann::json& duplicates = harmed.at("duplicates");
  CHECK(duplicates.at("rate") == duplicates.at("count").get<double>() / (20 * 4));
  CHECK((duplicates.at("low") < duplicates.at("rate") &&
         duplicates.at("rate") < duplicates.at("high")));
  CHECK(json.at("failure").at("settings") == harmed.at("settings"));
}

TEST_CASE_METHOD(LossyConfirms, "Ranges of seeds that are swept apart add up to the whole") {
  const auto duplicates_in = [&](const char* seeds) {
    return sweep({"--seeds", seeds, "--json"}).json()["rows"][0]["duplicates"]["count"].get<int>();
  };
  CHECK(duplicates_in("1..7") + duplicates_in("8..20") == duplicates_in("1..20"));
  CHECK(duplicates_in("9..9") ==
        acklab({"run", file, "--seed", "9", "--json"}).json()["duplicates"]);
}

TEST_CASE_METHOD(LossyConfirms, "sweep's table and CSV say what its JSON does") {
  const auto as = [&](std::vector<std::string> format) {
    format.insert(format.end(), {"--seeds", "1..20", "--vary", "title=plain,=1+1"});
    return sweep(format).out;
  };
  const nlohmann::json row = nlohmann::json::parse(as({"--json"})).at("rows").at(0);
  const std::vector<std::string> lines = scenario::split(as({"--csv"}), '\n');
  const std::vector<std::string> names = scenario::split(lines.at(0), ',');
  const std::vector<std::string> cells = scenario::split(lines.at(1), ',');
  REQUIRE(names.size() == cells.size());
  const auto cell = [&](std::string_view name) {
    return cells.at(static_cast<std::size_t>(std::ranges::find(names, name) - names.begin()));
  };
  CHECK(cell("title") == "plain");
  CHECK(cell("duplicates_high") == row.at("duplicates").at("high").dump());
  CHECK(cell("latency_p99_ms_mean") == row.at("latency_p99_ms").at("mean").dump());
  CHECK(lines.at(2).starts_with("\"'=1+1\","));

  const std::string table = as({});
  CHECK(has(table, "40 runs, on seeds 1 to 20"));
  CHECK(has(table, std::to_string(row.at("broken_runs").get<int>() * 5) + "% ("));
  CHECK(has(table, "That shrinks to 1 fault:"));
}

TEST_CASE_METHOD(LossyConfirms, "A failing seed is written as a file with nothing left to chance") {
  const std::string found = folder.path("found.toml");
  const auto sweep_into_file = [&](const std::string& setting) {
    return sweep({"--seeds", "1..5", "--vary", setting, "--out", found, "--json"});
  };
  CHECK(has(sweep_into_file("consumer.handler=dedup").err, "was not written"));
  CHECK_FALSE(std::filesystem::exists(found));

  const nlohmann::json shrunk = sweep_into_file("workload.messages=30").json()["failure"]["shrunk"];
  CHECK((shrunk.at("faults_before") > 3 && shrunk.at("faults") == 1));
  CHECK(shrunk.at("minimal") == true);
  for (const char* seed : {"1", "77"}) {
    const nlohmann::json report = acklab({"run", found, "--seed", seed, "--json"}).json();
    CHECK((report.at("sent") == 30 && report.at("duplicates") == 1));
  }
}

TEST_CASE("sweep says so when seeds make no difference, and its advice works") {
  const Result plain = acklab({"sweep", "lost-ack", "--seeds", "1..3"});
  CHECK(has(plain.err, "--set fault.2.drop=publish-ack --set fault.2.chance=1%"));
  const Result lucky = acklab({"sweep", "lost-ack", "--seeds", "1..3", "--set",
                               "fault.2.drop=publish-ack", "--set", "fault.2.chance=50%"});
  CHECK((lucky.status == 0 && lucky.err.empty()));
}

TEST_CASE_METHOD(LossyConfirms, "sweep refuses bad input before it runs anything") {
  const std::vector<std::pair<std::vector<std::string>, const char*>> refusals{
      {{"--seeds", "10"}, "as in 1..10000"},
      {{"--seeds", "1..999999999999"}, "at most 100,000,000 runs"},
      {{"--seed", "3"}, "use --seeds"},
      {{"--vary", "consumer.handler=dedup,dedupe"}, "--vary consumer.handler"},
      {{"--vary", "consumer.handlr=dedup"}, "\"consumer.handler\""},
      {{"--vary", "fault.1.chance=0.1,7"}, "--vary fault.1.chance"},
      {{"--vary", "fault.5.chance=0.1"}, "fault.2 would add"},
      {{"--csv", "--json"}, "not both"},
      {{"--jobs", "0"}, "--jobs"},
      {{"--out", file}, "give another name"}};
  for (const auto& [options, words] : refusals) {
    const Result refused = sweep(options);
    CAPTURE(words);
    CHECK((refused.status == 2 && refused.out.empty() && has(refused.err, words)));
  }
}

TEST_CASE_METHOD(LossyConfirms, "Ctrl-C ends a sweep with what is known, and where to go on") {
  std::jthread user([](const std::stop_token& stop) {
    const auto is_listening = [] {
      struct sigaction now{};
      sigaction(SIGINT, nullptr, &now);
      return (static_cast<unsigned>(now.sa_flags) & SA_RESETHAND) != 0;
    };
    while (!is_listening() && !stop.stop_requested()) std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    if (!stop.stop_requested()) static_cast<void>(std::raise(SIGINT));
  });
  const Result stopped = sweep({"--seeds", "1..90000000", "--json"});
  user.request_stop();
  user.join();
  CHECK(stopped.status == 130);
  const nlohmann::json json = stopped.json();
  CHECK(json.at("complete") == false);
  const int done = json.at("seeds");
  // A busy machine may not have finished one.
  if (done == 0) return;
  CHECK(has(stopped.err, "--seeds " + std::to_string(done + 1) + "..90000000"));
  CHECK(json.at("rows") ==
        sweep({"--seeds", "1.." + std::to_string(done), "--json"}).json()["rows"]);
}

}  // namespace
}  // namespace acklab::cli
