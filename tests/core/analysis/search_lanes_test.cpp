#include <map>

#include <catch2/catch_test_macros.hpp>

#include "core/analysis/parallel.hpp"
#include "core/analysis/search/search.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/load.hpp"
#include "tests/optimised.hpp"

namespace acklab::analysis {
namespace {

// The designs that survive their file's faults but not one more. docs/search.md says why.
std::map<std::string, std::string> known_weaknesses() {
  const std::string lost_publish = "Drop the publish of 1";
  const std::string late_publish = "Delay the publish of 1 by ";
  const std::string producer_crash = "Crash the producer after it publishes 1";
  const std::string writer_crash = "Crash the writer after it commits batch 1";
  const std::string compactor_crash = "Crash the compactor after it writes new file 1";
  return {
      {"batch/backfill-overlap: Only the missing dates",
       "Crash the job after it commits 2026-01-10"},
      {"lake/commit-state-unknown: Look for the commit first", writer_crash},
      {"lake/compaction-races-append: Removes what it read", writer_crash},
      {"lake/small-files: Compacted", compactor_crash},
      {"lake/sorted-row-groups: Sorted", compactor_crash},
      {"lake/sorted-row-groups: Unsorted", compactor_crash},
      {"lake/wiped-checkpoint: A new writer id", writer_crash + ", for 11 s"},
      {"application/phantom-event: Publish, then commit", "Drop the publish of 2"},
      {"basics/competing-consumers: Single active consumer", lost_publish},
      {"basics/competing-consumers: Kafka, by key", lost_publish},
      {"basics/debit-before-credit: One in flight", late_publish + "31 s"},
      {"basics/three-faults: At most once", "Delay the consumer ack for 1 by 31 s"},
      {"incidents/claim-outlives-worker: Never expires", "Delay the gateway call for 1 by 5.5 s"},
      {"incidents/retry-reorders: Idempotent producer",
       "Freeze the producer after it publishes 1, for 2 min 1 s"},
      {"kafka/keys-and-order: Keyed by customer", lost_publish},
      {"kafka/offsets-expire: Keep offsets 30 days", late_publish + "31 s"},
      {"kafka/slow-batch: 2 records a poll", producer_crash},
      {"kafka/transactions: read_committed", producer_crash},
      {"operations/retry-storm: Timeout of 5 s", late_publish + "5.5 s"},
      {"operations/rolling-deploy: Eager", late_publish + "31 s"},
      {"operations/rolling-deploy: Cooperative", late_publish + "31 s"},
      {"operations/rolling-deploy: Static members", late_publish + "31 s"},
      {"rabbitmq/consumer-timeout: One hour", late_publish + "1 s"},
      {"rabbitmq/prefetch-and-requeue: Prefetch 1", lost_publish},
      {"rabbitmq/unroutable: Fanout exchange", lost_publish},
      {"sqs/visibility-timeout: Extended as it works", late_publish + "1 s"},
  };
}

TEST_CASE(
    "A bundled lane that keeps its promise holds against one more fault, or is known not to") {
  std::map<std::string, std::string> weaknesses = known_weaknesses();
  for (const scenario::SourceText& source : scenario::bundled_scenarios()) {
    for (const scenario::Lane& lane : scenario::load(source).lanes) {
      const std::string name = source.name + ": " + lane.name;
      const auto weakness = weaknesses.extract(name);
      const bool goes_far = weakness || testing::is_optimised;
      if (!goes_far && !source.name.ends_with("where-to-mark")) continue;
      INFO(name);
      const SearchResult result = search(lane.scenario, {.jobs = all_cores()});
      if (weakness) {
        REQUIRE(result.plan.size() == 1);
        CHECK(scenario::describe(result.plan.front()) == weakness.mapped());
      } else {
        CHECK((result.verdict == Verdict::holds || (result.runs == 1 && result.at_limit == 0)));
      }
    }
  }
  CHECK(weaknesses.empty());
}

}  // namespace
}  // namespace acklab::analysis
