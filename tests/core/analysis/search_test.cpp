#include "core/analysis/search/search.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/analysis/explain/fix_search.hpp"
#include "core/analysis/search/outages.hpp"
#include "core/analysis/search/search_words.hpp"
#include "core/scenario/durations.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/spelling.hpp"
#include "tests/core/analysis/random_scenario.hpp"

namespace acklab::analysis {
namespace {

using Catch::Matchers::ContainsSubstring;
using testing::load_text;

// Each crash uses up one of two deliveries.
constexpr const char* two_crashes_lose = R"(broker = "rabbitmq"
                                        workload.messages = 2
                                        rabbitmq = {x-queue-type = "quorum", x-delivery-limit = 1}
                                        search = {kinds = "crash", max_outage = "1s"}
                                        )";

std::string plan_words(const SearchResult& result) {
  std::vector<std::string> faults;
  faults.reserve(result.plan.size());
  for (const sim::Fault& fault : result.plan) faults.push_back(scenario::describe(fault));
  return scenario::join(faults, "; ");
}

std::string lengths_words(const std::string& text, Outage outage) {
  const scenario::Scenario scenario = load_text(text);
  const OutageLengths lengths(scenario);
  std::vector<std::string> words;
  for (const sim::Duration length : lengths.of(outage)) {
    words.push_back(scenario::spell_duration(length));
  }
  return scenario::join(words, " ");
}

TEST_CASE("The search finds the fewest faults, at points that only an earlier fault brings about") {
  const scenario::Scenario scenario = load_text(two_crashes_lose);
  CHECK(search(scenario).verdict == Verdict::holds);
  const SearchResult found = search(scenario, {.most_faults = 3});
  REQUIRE(found.plan.size() == 2);
  CHECK(found.verdict == Verdict::broken);
  CHECK(found.cleared == 1U);
  CHECK(found.plan[1].attempts == std::vector<sim::Attempt>{2});
  CHECK(try_plan(scenario, found.plan) == found.outcome);
  CHECK(found.outcome.lost == 1);
}

TEST_CASE("The file's faults stay, and are not counted") {
  const std::string crash = "fault = [{crash = 'consumer', step = 'before-effect', message = 1";
  CHECK(search(load_text(two_crashes_lose + crash + "}]")).plan.size() == 1);
  const SearchResult already = search(load_text(two_crashes_lose + crash + ", attempt = [1, 2]}]"));
  CHECK((already.verdict == Verdict::broken && already.plan.empty() && already.runs == 1));
  CHECK(verdict_words(already) == "Broken with no fault added: no-loss (1 lost).");
}

TEST_CASE("A result does not depend on the number of threads") {
  const scenario::Scenario scenario = load_text(two_crashes_lose);
  const std::uint64_t budget = GENERATE(40U, 1000U);
  const SearchResult alone = search(scenario, {2, 1, budget});
  const SearchResult shared = search(scenario, {2, 4, budget});
  CHECK(plan_words(shared) == plan_words(alone));
  CHECK(verdict_words(shared) == verdict_words(alone));
  CHECK(bounds_words(shared) == bounds_words(alone));
}

TEST_CASE("A search that is cut short never holds") {
  const scenario::Scenario scenario = load_text(two_crashes_lose);
  const std::uint64_t all = search(scenario).runs;
  CHECK(search(scenario, {.most_runs = all}).verdict == Verdict::holds);

  const SearchResult spent = search(scenario, {.most_runs = all - 1});
  CHECK((spent.verdict == Verdict::incomplete && spent.shortfall == Shortfall::budget));
  CHECK((spent.runs == all - 1 && spent.cleared == 0U));

  SearchProgress last;
  const SearchResult cancelled = search(scenario, {.most_faults = 2, .watch = [&](const auto& now) {
                                                     last = now;
                                                     return now.faults < 2;
                                                   }});
  CHECK((cancelled.verdict == Verdict::incomplete && cancelled.shortfall == Shortfall::cancelled));
  CHECK((last.tried == 1 && last.plans > all && last.runs == all + 1));
  CHECK(bounds_words(cancelled).front() == "No plan of up to 1 fault breaks the promise.");

  CHECK(search(load_text("workload.messages = 10001")).shortfall == Shortfall::too_many_messages);
}

TEST_CASE("A run that meets the event limit makes the verdict incomplete") {
  const SearchResult result = search(load_text(R"(broker = "none"
                                                  workload.messages = 1
                                                  fault = [{drop = "publish", chance = 1}])"));
  CHECK((result.verdict == Verdict::incomplete && result.shortfall == Shortfall::event_limit));
  CHECK((result.at_limit == 1 && !result.cleared));
}

TEST_CASE("Holds states its bounds, and counts the runs that were stuck") {
  const SearchResult result = search(load_text(R"(seed = 7
      workload.messages = 1
      search.kinds = ["crash", "cut", "duplicate"]
      search.max_outage = "1m"
      fault = [{crash = "consumer", at = "0s", down = "forever"}])"));
  CHECK(verdict_words(result) == "Holds: no plan of up to 1 fault breaks no-loss.");
  CHECK(scenario::join(bounds_words(result), " ") ==
        "6 runs with seed 7; 6 ended stuck. Every plan is on top of the file's own 1 fault. "
        "Kinds: crash. No duplicate, as there is no standard SQS queue. No cut, as there are no "
        "replicas. Delays and outages: 1 s, 9.9 s. Other timings, seeds and workloads were not "
        "explored.");
}

TEST_CASE("Only a standard queue hands out extra copies, and only replicas are cut apart") {
  const std::string copies =
      "broker = 'sqs'\npromise = 'no-duplicates'\nsearch.kinds = 'duplicate'";
  CHECK(search(load_text(copies)).outcome.duplicates == 1);
  CHECK(search(load_text(copies + "\nsqs.FifoQueue = true")).runs == 1);

  const std::string cuts = "workload.messages = 2\npromise = 'no-duplicates'\nsearch.kinds = 'cut'";
  CHECK(search(load_text(cuts)).runs == 1);
  const SearchResult cut = search(load_text(cuts + "\nkafka.default.replication.factor = 2"));
  CHECK_THAT(plan_words(cut), ContainsSubstring("broker-1") && ContainsSubstring("broker-2"));
  CHECK(cut.outcome.duplicates > 0);
}

TEST_CASE("An outage lasts a second, or just past a timeout that it could trip") {
  CHECK(lengths_words("", Outage::consumer_pause) == "1s 46s 301s");
  CHECK(lengths_words("", Outage::producer_crash) == "1s");
  CHECK(lengths_words("kafka.request.timeout.ms = 200", Outage::late_publish) == "220ms 1s");
  CHECK(lengths_words("search.max_outage = '45500ms'", Outage::consumer_pause) == "1s 45500ms");
  CHECK(lengths_words("search.max_outage = '50ms'", Outage::consumer_pause) == "50ms");
  CHECK(lengths_words("broker = 'rabbitmq'", Outage::consumer_pause) == "1s 61s 1861s");
  CHECK(lengths_words("consumer.dedup_ttl = '20s'", Outage::producer_crash) == "1s 21s");

  // These break only if the outage outlasts the timeout.
  const std::string once = "semantics = 'exactly-once'\nworkload.messages = 1\n";
  CHECK_THAT(plan_words(search(load_text(once + "consumer.dedup_ttl = '20m'"))),
             ContainsSubstring("20 min 1 s"));
  CHECK_THAT(plan_words(search(load_text(once + "broker = 'sqs'\nconsumer.handler = 'append'\n"
                                                "search.kinds = 'delay'"))),
             ContainsSubstring("5 min 1 s"));
}

TEST_CASE("A pipeline is judged at its end") {
  const std::string pipeline = R"(promise = "no-duplicates"
      workload.messages = 1
      search.kinds = "crash"
      consumer = [{name = "a", handler = "forward", to = "t"}, {name = "b", from = "t", handler = )";
  const SearchResult deduplicated = search(load_text(pipeline + "'dedup'}]"));
  CHECK(deduplicated.verdict == Verdict::holds);
  CHECK(deduplicated.bounds.judged == std::vector<std::string>{"b"});
  CHECK(search(load_text(pipeline + "'append'}]")).verdict == Verdict::broken);
}

TEST_CASE("Every single fault is listed with its outcome, a batch's once for each message") {
  const scenario::Scenario scenario = load_text(R"(semantics = "at-most-once"
                                                   workload = {messages = 2, every = "0s"}
                                                   search.kinds = "drop")");
  const SingleFaults all = try_single_faults(scenario, {.jobs = 2});
  CHECK((all.shortfall == Shortfall::none && all.without.lost == 0));
  REQUIRE(all.faults.size() > search(scenario).runs);
  for (const std::uint32_t index : {0U, 1U}) {
    const SingleFault& single = all.faults[index];
    CHECK((single.fault.site == sim::Site::publish && single.fault.subject.value == index + 1));
    CHECK(harm_words(single.outcome) == "2 lost");
  }
  CHECK(harm_words(all.faults[2].outcome) == "no harm");
  CHECK(try_single_faults(scenario, {.most_runs = 3}).shortfall == Shortfall::budget);
}

TEST_CASE("A fix either holds against one more fault, or comes with a counterexample") {
  const auto searched = [](const std::string& messages, const std::string& assignment) {
    const scenario::SourceText source{
        "s.toml", "workload.messages = " + messages + "\nsearch.kinds = 'crash'\n" +
                      "[[fault]]\ndrop = 'publish-ack'\nmessage = 1\n"};
    return search_fix(source, scenario::load(source).base,
                      {Harm::duplicate, scenario::GroupId{0}, MessageId{1}}, {"", {assignment}});
  };
  const FixSearch dedup = searched("1", "consumer.handler=dedup");
  CHECK((dedup.reach == FixReach::holds && dedup.runs > 10 && !dedup.counterexample));

  const FixSearch idempotence = searched("1", "kafka.enable.idempotence=true");
  CHECK(idempotence.reach == FixReach::only_this_fault);
  const scenario::Scenario shown = load_text(idempotence.counterexample.value().text);
  CHECK((shown.faults.size() == 2 && shown.producers[0].vendor.kafka.producer.enable_idempotence));
  CHECK(run(shown).report.last_group().duplicates == 1);

  const FixSearch large = searched("101", "consumer.handler=dedup");
  CHECK((large.reach == FixReach::unknown && large.runs == 0));
  CHECK_THAT(large.verdict, ContainsSubstring("not tried"));
}

}  // namespace
}  // namespace acklab::analysis
