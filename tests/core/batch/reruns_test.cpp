#include <random>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

#include "tests/core/data_run.hpp"
#include "tests/optimised.hpp"

namespace acklab::testing {
namespace {

constexpr std::int64_t true_revenue = 1'150'000;

DataRun batch(const std::string& text, Changes changes = {}) {
  return DataRun("lab = 'batch'\n" + text, std::move(changes));
}

TEST_CASE("Of the four ways to write, only an append doubles when it runs twice") {
  const auto [write, revenue, rewritten] =
      GENERATE(table<std::string, int, int>({{"append", 2'300'000, 4},
                                             {"replace-partition", 1'150'000, 6},
                                             {"replace-table", 1'150'000, 6},
                                             {"upsert", 1'150'000, 4}}));
  const DataRun run = batch("run = [{ at = '0s' }, { at = '1h' }]", {"job.write=" + write});
  CAPTURE(write);
  CHECK(run[Field::revenue] == revenue);
  CHECK(run[Field::rows_rewritten] == rewritten);
  CHECK(run.get<bool>(Field::idempotent) == (revenue == true_revenue));
}

TEST_CASE("Revenue counted twice and never counted do not hide each other") {
  const DataRun run =
      batch("run = [{ at = '0s', dates = ['2026-01-10'] }, { at = '1h', dates = ['2026-01-10'] }]");
  CHECK(run[Field::overcounted] == 610'000);
  CHECK(run[Field::undercounted] == 540'000);
}

TEST_CASE("A primary key turns the double into a failed run, with SQLite's own error") {
  const DataRun run = batch("job.primary_key = true\n[[fault]]\ndrop = 'done'");
  CHECK(run[Field::revenue] == true_revenue);
  CHECK(run[Field::failed_runs] == 1);
  CHECK_THAT(run.get<std::vector<std::string>>(Field::sql_errors).at(0),
             Catch::Matchers::ContainsSubstring("UNIQUE constraint failed"));
}

TEST_CASE("A reader meets a hole only if the delete commits alone") {
  const std::string text = R"(job.write = 'replace-partition'
run = [{ at = '0s' }, { at = '1h' }]
fault = [{ crash = 'job', step = 'after-delete', date = '2026-01-10', attempt = 2 }])";
  CHECK(batch(text)[Field::hole_ms] == 0);
  const DataRun apart = batch(text, {"job.atomic=false"});
  CHECK(apart[Field::hole_ms] > 300'000);
  CHECK(apart[Field::revenue] == true_revenue);
  CHECK(batch(text, {"job.atomic=false", "job.retries=0"})[Field::revenue] == 540'000);
}

TEST_CASE("A backfill runs again only the dates that its rule asks for") {
  const std::string text = "schedule.days = 1\nbackfill.at = '1h'";
  CHECK(batch(text)[Field::revenue] == true_revenue);
  CHECK(batch(text, {"backfill.reprocess=failed"})[Field::runs] == 2);
  CHECK(batch(text, {"backfill.reprocess=completed"})[Field::overcounted] == 610'000);
}

TEST_CASE("A backfill is added to the usual run, and does not take its place") {
  const DataRun run = batch(
      "job.write = 'upsert'\nbackfill = { at = '1h', to = '2026-01-10', reprocess = 'completed' }");
  CHECK(run[Field::runs] == 2);
  CHECK(run[Field::revenue] == true_revenue);
}

TEST_CASE("A refund that is missed is revenue counted too high") {
  const DataRun run = batch(
      "order = [{ id = 5, date = '2026-01-10', product = 'Back', qty = -1, price = 7, arrives = "
      "'1h' }]");
  CHECK(run[Field::overcounted] == 7);
  CHECK(run[Field::undercounted] == 0);
}

TEST_CASE("A look-back window catches a late order only if it reaches that far") {
  const std::string text = R"(job.write = 'replace-partition'
schedule.days = 3
order = [{ id = 5, date = '2026-01-10', product = 'Late', qty = 1, price = 7, arrives = '30h' }])";
  CHECK(batch(text, {"job.look_back=1"})[Field::undercounted] == 7);
  CHECK(batch(text, {"job.look_back=2"})[Field::undercounted] == 0);
}

TEST_CASE("The search finds the crash that breaks an append, and none for an atomic replace") {
  CHECK(batch("").weakness() == "Crash the job after it commits 2026-01-10");
  for (const std::string write : {"replace-partition", "replace-table", "upsert"}) {
    CAPTURE(write);
    CHECK(batch("", {"job.write=" + write})
              .weakness(is_optimised && write == "replace-table" ? 2 : 1) == "holds");
  }
  const DataRun apart = batch(
      "job = { write = 'replace-table', atomic = false, retries = 0 }\nrun = [{ at = '0s' }, { at "
      "= '1h' }]");
  CHECK(apart.weakness().starts_with("Crash the job after it deletes"));
}

TEST_CASE("Under random faults an atomic replace never counts twice, and a run repeats itself") {
  std::mt19937 random(6);  // NOLINT(bugprone-random-generator-seed): it must repeat
  int doubled_appends = 0;
  for (int round = 0; round < (is_optimised ? 150 : 15); ++round) {
    const std::string text =
        fmt::format(R"(seed = {}
job = {{ retries = {}, workers = {}, look_back = {} }}
schedule.days = 2
backfill = {{ at = '{}m', reprocess = 'completed' }}
fault = [{{ drop = 'done', chance = 0.3 }}, {{ delay = 'start', chance = 0.2, by = '6m' }},
         {{ crash = 'job', step = 'after-commit', chance = 0.2 }},
         {{ pause = 'job', step = 'after-commit', chance = 0.2, for = '12m' }}])",
                    round, random() % 4, 1 + random() % 3, random() % 2, random() % 2000);
    CAPTURE(text);
    const DataRun append = batch(text);
    CHECK(append.run.report.trace_hash == batch(text).run.report.trace_hash);
    CHECK(append[Field::revenue] ==
          true_revenue + append[Field::overcounted] - append[Field::undercounted]);
    doubled_appends += append[Field::overcounted] > 0 ? 1 : 0;
    for (const std::string write : {"replace-partition", "replace-table", "upsert"}) {
      const DataRun run = batch(text, {"job.write=" + write});
      CHECK(run[Field::overcounted] == 0);
      CHECK(run[Field::hole_ms] == 0);
      CHECK((run[Field::failed_runs] > 0 || run[Field::revenue] == true_revenue));
    }
  }
  CHECK(doubled_appends > 5);
}

}  // namespace
}  // namespace acklab::testing
