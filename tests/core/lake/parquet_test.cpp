#include <algorithm>

#include <catch2/catch_test_macros.hpp>

#include "core/analysis/lake/lake_run.hpp"
#include "tests/core/data_run.hpp"

namespace acklab::testing {
namespace {

TEST_CASE("The course's files come out to the byte, and compaction changes no row") {
  const DataRun run("lab = 'lake'\n[compaction]");
  CHECK(run[Field::files_before] == 50);
  CHECK(run[Field::bytes_before] == 154'249);
  const lake::Files files =
      run.run.lake->parquet_at(analysis::Cursor::at(run.run.trace.size() - 1));
  REQUIRE(files.size() == 2);
  CHECK(files[0]->size() == 34'218);
  CHECK(files[1]->size() == 34'216);
  CHECK(run.table().total == 765'831'000);

  std::vector<lake::Sale> rows = files[0]->rows;
  rows.insert(rows.end(), files[1]->rows.begin(), files[1]->rows.end());
  CHECK((rows == lake::course_sales(10'000)));
  CHECK(lake::value_of(rows.front(), scenario::SaleColumn::produk) ==
        scenario::SaleValue("Kopi Toraja 200g"));
}

TEST_CASE("A skipped row group never holds a row that the query wants") {
  const std::vector<lake::Sale> sales = lake::course_sales(600);
  const auto count = [&](auto test) {
    return std::ranges::count_if(sales, test, &lake::Sale::total);
  };
  const std::vector<std::pair<std::string, std::int64_t>> queries{
      {"total > 90000", count([](auto total) { return total > 90'000; })},
      {"total >= 90000", count([](auto total) { return total >= 90'000; })},
      {"total = 90000", count([](auto total) { return total == 90'000; })},
      {"total <= 90000", count([](auto total) { return total <= 90'000; })},
      {"total < 90000", count([](auto total) { return total < 90'000; })}};
  for (const auto& [where, matches] : queries) {
    const std::string text = "lab = 'lake'\nfiles.count = 3\ncompaction.rows_per_group = 50";
    const DataRun unsorted(text, {"query.where=" + where});
    const DataRun sorted(text, {"query.where=" + where, "compaction.sort_by=total"});
    CAPTURE(where);
    CHECK(unsorted[Field::rows_matched] == matches);
    CHECK(sorted[Field::rows_matched] == matches);
    CHECK(sorted[Field::groups_skipped] > unsorted[Field::groups_skipped]);
  }
}

TEST_CASE("A listing takes a call for each thousand names, and a large file splits into tasks") {
  CHECK(lake::cost_of(1000, 1, 1000).list_calls == 1);
  CHECK(lake::cost_of(1001, 1, 1001).list_calls == 2);
  CHECK(lake::cost_of(1, 1'000'000'000, 1).tasks == 8);
  CHECK(lake::cost_of(288, 1'000'000, 288).footer_reads == 288);
}

}  // namespace
}  // namespace acklab::testing
