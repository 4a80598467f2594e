#include <algorithm>

#include "app/cli/reported_run.hpp"
#include "tests/app/cli/command_line.hpp"

namespace acklab::cli {
namespace {

bool blames_fault(const nlohmann::json& explained, int position) {
  std::vector<int> faults;
  for (const nlohmann::json& step : explained.at("steps")) {
    for (const int fault : step.at("faults")) faults.push_back(fault);
  }
  return std::ranges::count(faults, position) > 0;
}

TEST_CASE("The report explains each anomaly, and names the fault behind it") {
  const nlohmann::json report = acklab({"run", "three-faults", "--json"}).json();
  std::vector<std::string> duplicates;
  for (const nlohmann::json& anomaly : report.at("anomalies")) {
    CHECK_FALSE(anomaly.at("steps").empty());
    if (anomaly.at("kind") != "duplicate") continue;
    duplicates.push_back(anomaly.at("question"));
    CHECK(blames_fault(anomaly, anomaly.at("message") == 2 ? 1 : 3));
  }
  CHECK(duplicates ==
        std::vector<std::string>{"Why was 5 charged twice?", "Why was 2 charged twice?"});
  CHECK(report.at("consumers").at("consumer").at("anomalies") == report.at("anomalies"));

  const nlohmann::json lanes = acklab({"compare", "three-faults", "--json"}).json().at("lanes");
  CHECK(lanes.at(1).at("anomalies") == report.at("anomalies"));
  CHECK(lanes.at(0).at("anomalies").at(0).at("kind") == "lost");
  CHECK(blames_fault(lanes.at(0).at("anomalies").at(0), 2));
}

TEST_CASE("Each consumer's anomalies have their own explanations") {
  const TemporaryFolder folder;
  const std::string file = folder.write("s.toml", R"(
    broker = "sqs"
    consumer = [{ name = "billing" }, { name = "audit" }]
    fault = [{ drop = "ack", message = 1, on = "billing" },
             { drop = "ack", message = 2, on = "audit" }])");
  const nlohmann::json consumers = acklab({"run", file, "--json"}).json().at("consumers");
  CHECK(blames_fault(consumers.at("billing").at("anomalies").back(), 1));
  CHECK(blames_fault(consumers.at("audit").at("anomalies").back(), 2));
}

TEST_CASE("The report lists every anomaly, and explains the first hundred") {
  const TemporaryFolder folder;
  const std::string file = folder.write("s.toml", R"(
    semantics = "at-most-once"
    broker = "none"
    workload.messages = 120
    fault = [{ drop = "publish", chance = 1 }])");
  const nlohmann::json anomalies = acklab({"run", file, "--json"}).json().at("anomalies");
  REQUIRE(anomalies.size() == 120);
  CHECK(blames_fault(anomalies.at(most_anomalies_explained - 1), 1));
  CHECK_FALSE(anomalies.at(most_anomalies_explained).contains("steps"));
}

TEST_CASE("explain tells a message's story, its causes, and fixes that work") {
  const Result told = acklab({"explain", "lost-ack", "--message", "2"});
  CHECK(told.status == 0);
  for (const char* part : {"The story of message 2", "Why was 2 charged twice?", "[fault 1]"}) {
    CHECK(has(told.out, part));
  }
  const nlohmann::json answer = acklab({"explain", "lost-ack", "--json"}).json()["explanations"][0];
  CHECK(blames_fault(answer, 1));
  REQUIRE_FALSE(answer.at("fixes").empty());
  std::vector<std::string> fixed{"run", "lost-ack", "--json"};
  for (const std::string assignment : answer.at("fixes").at(0).at("set")) {
    fixed.insert(fixed.end(), {"--set", assignment});
  }
  CHECK(acklab(fixed).json().at("duplicates") == 0);

  CHECK(has(acklab({"explain", "lost-ack", "--message", "1"}).out, "Message 1 was not lost"));
  const Result absent = acklab({"explain", "lost-ack", "--message", "99"});
  CHECK((absent.status == 2 && has(absent.err, R"(no message "99")")));
}

}  // namespace
}  // namespace acklab::cli
