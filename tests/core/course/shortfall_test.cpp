#include "core/course/shortfall.hpp"

#include <catch2/catch_test_macros.hpp>

#include "core/analysis/run.hpp"
#include "core/scenario/load.hpp"
#include "core/scenario/spelling.hpp"
#include "tests/speaking.hpp"

namespace acklab::course {
namespace {

// Order 2 is charged twice, after order 3: 400 for orders worth 300.
std::string repeated_order() {
  return "workload.messages = 3\nfault = [{ drop = 'publish-ack', message = 2 }]\n";
}

std::string shortfall_of(const std::string& scenario, const std::string& expect) {
  const scenario::Lane lane = scenario::load({"s.toml", scenario + "[expect]\n" + expect}).base;
  const analysis::Report report = analysis::run(lane.scenario).report;
  return scenario::join(shortfalls({}, lane.expectations, lane.scenario, report), "; ");
}

TEST_CASE("An unmet expectation is put in a learner's words", "[shortfall]") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"total = 400", ""},
      {"total = 3000", "the total is 400, and should be 3,000"},
      {"duplicates = 0", "message 2 is applied more than once"},
      {"duplicates.min = 2", "the number of duplicates is 1, and should be at least 2"},
      {"lost = [1, 3]", "messages 1, 3 are not lost"},
      {"lost.min = 1", "the number of messages that are lost is 0, and should be at least 1"},
      {"effects = [1, 2, 3]", "the order of effects is 1, 2, 3, 2, and should be 1, 2, 3"},
      {"errors.NO_ROUTE.min = 1", "the number of NO_ROUTE errors is 0, and should be at least 1"},
      {"status = 'stuck'", "status is drained, expected stuck"},
  };
  for (const auto& [expect, words] : cases) CHECK(shortfall_of(repeated_order(), expect) == words);
}

TEST_CASE("A broken promise is told by its harm, once", "[shortfall]") {
  const std::string promised = "promise = 'no-duplicates'\n" + repeated_order();
  CHECK(shortfall_of(promised, "broken = []\nduplicates = 0") ==
        "message 2 is applied more than once");
  const acklab::testing::Speaking speaking(text::Language::indonesian);
  CHECK(shortfall_of(promised, "broken = []") == "pesan 2 diterapkan lebih dari sekali");
}

TEST_CASE("A time is rounded only where it then still differs from its bound", "[shortfall]") {
  const std::string slow = "workload.messages = 1\nconsumer.work = '2m'\nbroker = 'rabbitmq'\n";
  CHECK(shortfall_of(slow, "latency_max_ms.max = 1000") ==
        "the longest wait is 2 min, and should be at most 1 s");
  CHECK(shortfall_of(slow, "latency_max_ms.max = 120000").ends_with("at most 120,000 ms"));
}

TEST_CASE("A sentence has one ending", "[shortfall]") {
  CHECK(as_sentence("it is lost") == "It is lost.");
  CHECK(as_sentence("does it never end?") == "Does it never end?");
}

}  // namespace
}  // namespace acklab::course
