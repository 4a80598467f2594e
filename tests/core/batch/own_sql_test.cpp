#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/core/data_run.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::testing {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr const char* totals =
    "SELECT date, count(*) AS orders, sum(qty * price) AS revenue FROM orders GROUP BY date";

DataRun job(const std::string& sql, Changes changes = {}) {
  return DataRun("lab = 'batch'\njob.sql = '''\n" + sql + "\n'''", std::move(changes));
}

// With one more table, which is filled afresh with that value.
DataRun noting(const std::string& value, Changes changes = {}) {
  return job(std::string("DELETE FROM daily_revenue; INSERT INTO daily_revenue ") + totals +
                 "; DROP TABLE IF EXISTS note; CREATE TABLE note AS SELECT " + value + " AS x",
             std::move(changes));
}

analysis::Rows differences_of(const DataRun& run) {
  return run.get<analysis::Rows>(Field::differing_rows);
}

TEST_CASE("A user's SQL is told whether it is idempotent, with the rows that differ") {
  const DataRun append = job(std::string("INSERT INTO daily_revenue ") + totals);
  CHECK_FALSE(append.get<bool>(Field::idempotent));
  CHECK(differences_of(append).at(0) ==
        std::vector<store::Cell>{"daily_revenue", "2026-01-10", 2, 610'000, 1, 2});
  CHECK(noting("1").get<bool>(Field::idempotent));
}

TEST_CASE("A job that fails when it runs again is not idempotent") {
  const DataRun run = job(std::string("CREATE TABLE stage AS ") + totals +
                          "; INSERT INTO daily_revenue SELECT * FROM stage");
  CHECK(differences_of(run).empty());
  CHECK_FALSE(run.get<bool>(Field::idempotent));
}

TEST_CASE("Rows that are rolled back cost nothing") {
  CHECK(job(std::string("BEGIN; INSERT INTO daily_revenue ") + totals +
            "; ROLLBACK")[Field::rows_rewritten] == 0);
}

TEST_CASE("Its clock is the simulated one, in no time zone") {
  const analysis::Rows rows = differences_of(
      noting("datetime('now', 'localtime', 'start of day')", {"job.today=2031-05-06"}));
  REQUIRE(rows.size() == 2);
  CHECK(rows[0].at(1) == store::Cell("2031-05-06 00:00:00"));
  CHECK(rows[1].at(1) == store::Cell("2031-05-07 00:00:00"));
  CHECK_FALSE(noting("strftime('%Y', 'now')").get<bool>(Field::idempotent));
}

TEST_CASE("Its random numbers come from the seed") {
  const std::string value = GENERATE("random()", "hex(randomblob(8))");
  const analysis::Rows rows = differences_of(noting(value));
  CHECK(rows.size() == 2);
  CHECK(rows == differences_of(noting(value)));
  CHECK(rows != differences_of(noting(value, {"seed=2"})));
}

TEST_CASE("The rows of CREATE TABLE AS count as rewritten, and a new name for them does not") {
  const DataRun run = job(std::string("CREATE TABLE fresh AS ") + totals +
                          "; DROP TABLE daily_revenue; ALTER TABLE fresh RENAME TO daily_revenue");
  CHECK(run[Field::rows_rewritten] == 2);
  CHECK(run[Field::revenue] == 1'150'000);
}

TEST_CASE("It reaches no file, and cannot change the orders") {
  const TemporaryFolder folder;
  const std::string file = "'" + folder.path("other.db") + "'";
  CHECK_THROWS_WITH(job("ATTACH " + file + " AS other"), ContainsSubstring("cannot attach files"));
  CHECK_THROWS_AS(job("VACUUM INTO " + file), scenario::BadInput);
  CHECK_THROWS_AS(job("BEGIN; COMMIT; VACUUM INTO " + file), scenario::BadInput);
  CHECK_THROWS_AS(job("SELECT load_extension(" + file + ")"), scenario::BadInput);
  CHECK_THROWS_WITH(job("PRAGMA temp_store = FILE"), ContainsSubstring("PRAGMA"));
  CHECK(folder.names().empty());
  for (const char* sql : {"DELETE FROM orders", "UPDATE Orders SET qty = 0", "DROP TABLE orders",
                          "ALTER TABLE orders RENAME TO gone"}) {
    CHECK_THROWS_WITH(job(sql), ContainsSubstring("not change it"));
  }
}

TEST_CASE("SQL that cannot work, or would never end, is refused with its line") {
  const auto [sql, error] = GENERATE(table<const char*, const char*>({
      {"-- first\nSELECT 1;\nSELCT 2;", "s.toml:5: near \"SELCT\""},
      {"DELETE FROM daily_revenue;\nWITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x FROM c) "
       "SELECT count(*) FROM c",
       "s.toml:4: this was stopped"},
      {"WITH RECURSIVE c(s) AS (SELECT '' UNION ALL SELECT substr(s || 'abcdefgh', -5000) FROM c) "
       "SELECT count(*) FROM c",
       "this was stopped"},
      {"DELETE FROM daily_revenue WHERE date = :day", "the only parameter is :date"},
      {"BEGIN; DELETE FROM daily_revenue", "never commits"},
      {"DROP TABLE daily_revenue", "must leave a table daily_revenue"},
  }));
  CHECK_THROWS_WITH(job(sql), ContainsSubstring(error));
}

}  // namespace
}  // namespace acklab::testing
