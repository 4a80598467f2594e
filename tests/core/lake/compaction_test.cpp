#include <random>

#include <catch2/catch_test_macros.hpp>
#include <fmt/format.h>

#include "tests/core/data_run.hpp"
#include "tests/optimised.hpp"

namespace acklab::testing {
namespace {

// Twelve rows in four files, which become two.
DataRun compacting(const std::string& commit, const std::string& text = "", Changes changes = {}) {
  changes.push_back("compaction.commit=" + commit);
  return DataRun(
      "lab = 'lake'\nfiles = { count = 4, rows = 3 }\ncompaction.rows_per_file = 6\n" + text,
      std::move(changes));
}

TEST_CASE("The search finds the crash that breaks a bare folder, and none for the table log") {
  CHECK(compacting("write-then-delete").weakness() ==
        "Crash the compactor after it writes new file 1");
  CHECK(compacting("delete-then-write").weakness() ==
        "Crash the compactor after it deletes old file 1");
  const std::string busy = "writer = { batches = 2, idempotent = true }\nread = [{ at = '2.5s' }]";
  CHECK(compacting("table-log", busy, {"compaction.retries=1"}).weakness(is_optimised ? 2 : 1) ==
        "holds");
}

TEST_CASE("A retry cannot mend a bare folder, and with a log leaves only orphans") {
  const std::string crash = "fault = [{ crash = 'compactor', step = 'after-write' }]";
  CHECK(compacting("write-then-delete", crash, {"compaction.retries=1"})[Field::rows] == 24);
  const DataRun logged = compacting("table-log", crash, {"compaction.retries=1"});
  CHECK(logged[Field::rows] == 12);
  CHECK(logged[Field::files] == 2);
  CHECK(logged[Field::orphans] == 2);
  CHECK(logged[Field::old_files] == 4);
}

TEST_CASE("A cleanup takes orphans and old files, each at its own age") {
  const std::string text = "fault = [{ crash = 'compactor', step = 'after-write' }]";
  const DataRun early = compacting("table-log", text, {"compaction.retries=1", "cleanup.at=4d"});
  CHECK(early[Field::orphans] == 0);
  CHECK(early[Field::old_files] == 4);
  const DataRun late = compacting("table-log", text, {"compaction.retries=1", "cleanup.at=8d"});
  CHECK(late[Field::old_files] == 0);
  CHECK(late[Field::rows] == 12);
}

TEST_CASE("Time travel reads the table as a version left it") {
  const DataRun run = compacting("table-log",
                                 "writer = { batches = 2, start = '1m' }\nread = [{ at = '1h', "
                                 "version = 0 }, { at = '2h', version = 2 }, { at = '3h' }]");
  CHECK(run.get<std::vector<std::int64_t>>(Field::rows_read) ==
        std::vector<std::int64_t>{12, 15, 18});
  CHECK(run.keeps_promise());
}

TEST_CASE("Under random faults every read through the log is whole, and a run repeats itself") {
  std::mt19937 random(6);  // NOLINT(bugprone-random-generator-seed): it must repeat
  std::int64_t conflicts = 0;
  std::int64_t wrong_listings = 0;
  for (int round = 0; round < (is_optimised ? 120 : 12); ++round) {
    const std::string text = fmt::format(R"(seed = {}
compaction.count = {}
compaction.retries = {}
writer = {{ batches = 4, every = '{}ms', idempotent = true }}
read = [{{ at = '{}ms' }}, {{ at = '{}ms' }}]
fault = [{{ drop = 'commit-reply', on = 'writer', chance = 0.2 }},
         {{ drop = 'commit-reply', on = 'compactor', chance = 0.2 }},
         {{ delay = 'commit', on = 'writer', chance = 0.2, by = '15s' }},
         {{ delay = 'commit', on = 'compactor', chance = 0.2, by = '15s' }},
         {{ crash = 'compactor', step = 'after-write', chance = 0.1 }},
         {{ crash = 'writer', step = 'after-commit', chance = 0.2 }}])",
                                         round, 1 + random() % 3, random() % 3,
                                         300 + random() % 2000, random() % 6000, random() % 40'000);
    CAPTURE(text);
    const DataRun run = compacting("table-log", text);
    CHECK(run.keeps_promise());
    CHECK(run[Field::rows] == 24);
    CHECK(run[Field::wrong_reads] + run[Field::failed_reads] == 0);
    CHECK(run.get<bool>(Field::rows_unchanged));
    CHECK(run.run.report.trace_hash == compacting("table-log", text).run.report.trace_hash);
    conflicts += run[Field::conflicts];
    wrong_listings += compacting("table-log", text, {"reader.through=folder"})[Field::wrong_reads];
  }
  CHECK(conflicts > 0);
  CHECK(wrong_listings > 0);
}

}  // namespace
}  // namespace acklab::testing
