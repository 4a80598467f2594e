#include "core/export/sql_console.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/export/run_file/run_file.hpp"
#include "core/export/sql_examples.hpp"
#include "core/scenario/library.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::exports {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr std::string_view endless =
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) ";

struct Bench {
  explicit Bench(
      std::string text = "workload.messages = 3\nfault = [{ drop = 'publish-ack', message = 2 }]")
      : inputs{{"a.toml", std::move(text)}} {}

  QueryResult query(const std::string& sql) { return query(sql, end); }
  QueryResult query(const std::string& sql, analysis::Cursor cursor) {
    return console.query(sql, cursor, [](QueryPhase) { return false; });
  }
  // Its only cell, or its error.
  std::string answer(const std::string& sql) { return answer(sql, end); }
  std::string answer(const std::string& sql, analysis::Cursor cursor) {
    const QueryResult result = query(sql, cursor);
    return result.error.empty() ? text_of(result.rows.at(0).at(0)) : result.error;
  }

  RunInputs inputs;
  scenario::Lane lane = scenario::load(inputs.source).base;
  analysis::Run run = analysis::run(lane.scenario, sim::Keep::trace);
  analysis::Database database = analysis::fold_database(lane.scenario, run);
  analysis::Cursor end = analysis::Cursor::at(run.trace.size() - 1);
  SqlConsole console{{inputs, lane, run, database}, {.rows = 1000, .mebibytes = 8}};
};

TEST_CASE("The console's business tables follow the cursor, and its trace is whole") {
  Bench bench;
  const analysis::Cursor duplicate = bench.run.report.last_group().anomalies.back().record;
  const std::string sum = "select SUM(amount) from Payments; -- at the cursor";
  CHECK(bench.answer(sum, {0}) == "NULL");
  CHECK(bench.answer(sum, duplicate) == "400");
  CHECK(bench.answer(sum, {duplicate.value - 1}) == "300");
  CHECK(bench.answer("SELECT record_id FROM cursor", {5}) == "5");
  CHECK(bench.answer("SELECT count(*) FROM trace", {0}) == std::to_string(bench.run.trace.size()));
  CHECK(bench.query(sum).follows_cursor);
  CHECK_FALSE(bench.query("SELECT * FROM packets").follows_cursor);
}

TEST_CASE("Every table and view reads the same in the console as in a run file") {
  const std::string text =
      scenario::read_source(ACKLAB_SOURCE_DIR "/tests/core/export/samples/pipeline.toml").text;
  const Bench source(text);
  const testing::TemporaryFolder folder;
  save_run_file(folder.path("a.db"), source.inputs, source.lane, source.run);
  store::Connection file(folder.path("a.db"), store::Access::read);
  store::Statement names =
      file.prepare("SELECT name FROM sqlite_schema WHERE sql NOT NULL AND name <> 'checksums'");
  int compared = 0;
  for (; names.step(); ++compared) {
    const std::string sql = "SELECT * FROM " + text_of(cell_from(names.cell(0)));
    std::vector<std::vector<Cell>> rows;
    for (store::Statement select = file.prepare(sql.c_str()); select.step();) {
      rows.emplace_back();
      for (int column = 0; column < select.columns(); ++column) {
        rows.back().push_back(cell_from(select.cell(column)));
      }
    }
    CAPTURE(sql);
    // A console that has filled nothing yet.
    SqlConsole console({source.inputs, source.lane, source.run, source.database});
    CHECK((console.query(sql, source.end, [](QueryPhase) { return false; }).rows == rows));
  }
  CHECK(compared > 25);
}

TEST_CASE("Tables that are only joined, counted or read as JSON are filled too") {
  CHECK(Bench().answer("SELECT count(*) FROM payments") == "4");
  CHECK(Bench().answer("SELECT count(*) FROM payments JOIN outcomes USING (message_id)") == "4");
  CHECK(Bench().answer("SELECT count(*) FROM payments NATURAL JOIN effects") == "4");
  CHECK(Bench().answer(
            "SELECT sum(j.value) FROM report r, json_each(r.value) j WHERE field = 'effects'") ==
        "8");
  CHECK(Bench().answer("SELECT count(*) FROM pragma_table_info('payments')") == "5");
  CHECK(Bench().query("PRAGMA table_info(payments)").rows.size() == 5);
}

TEST_CASE("The console cannot write, attach or reach a file") {
  Bench bench;
  const testing::TemporaryFolder folder;
  const std::string path = "'" + folder.path("out.db") + "'";
  for (const std::string& sql : std::vector<std::string>{
           "DELETE FROM payments", "UPDATE payments SET amount = 0 RETURNING amount",
           "WITH a AS (SELECT 1) INSERT INTO payments (amount) SELECT * FROM a",
           "DROP TABLE payments", "CREATE TEMP TABLE t (a)", "SELECT 1; DELETE FROM payments",
           "BEGIN", "ANALYZE", "VACUUM", "PRAGMA writable_schema = ON", "PRAGMA temp_store = FILE",
           "ATTACH " + path + " AS other", "VACUUM INTO " + path}) {
    CAPTURE(sql);
    CHECK_THAT(bench.query(sql).error, ContainsSubstring("only reads"));
  }
  for (const char* function : {"load_extension", "readfile", "writefile"}) {
    CHECK_THAT(bench.answer("SELECT " + (function + ("(" + path + ")"))),
               ContainsSubstring(function));
  }
  CHECK(bench.answer("SELECT sum(amount) FROM payments") == "400");
  CHECK(folder.names().empty());
}

TEST_CASE("An error in a query says what and where") {
  Bench bench;
  CHECK(bench.answer("SELECT * FROM payment") == "no such table: payment");
  CHECK(bench.answer("SELECT amount,\n  amuont\nFROM payments") ==
        "Line 2: no such column: amuont");
  CHECK_THAT(bench.answer("SELECT \"amuont\" FROM payments"), ContainsSubstring("no such column"));
  CHECK(bench.answer("SELECT 1; SELECT 2") == "Run one statement at a time.");
  CHECK(bench.answer(" -- nothing") == "There is no query to run.");
  CHECK(bench.answer("SELECT abs(-9223372036854775807 - 1)") == "integer overflow");
}

TEST_CASE("A query is held to its limits, and the next one works") {
  Bench bench;
  const QueryResult many = bench.query(std::string(endless) + "SELECT i FROM n");
  CHECK(many.rows.size() == 1000);
  CHECK(many.has_more_rows);
  CHECK_THAT(bench.answer(std::string(endless) + "SELECT randomblob(50000) FROM n ORDER BY 1"),
             ContainsSubstring("8 MiB of memory"));
  CHECK_THAT(bench.answer("SELECT zeroblob(1e9)"), ContainsSubstring("at most 100000 bytes"));
  CHECK_THAT(bench.answer("SELECT 1" + std::string(10'000, ' ')),
             ContainsSubstring("at most 10000 char"));
  CHECK(bench.answer("SELECT hex(zeroblob(5000))") == std::string(1000, '0') + "…");

  for (const QueryPhase phase : {QueryPhase::filling, QueryPhase::querying}) {
    int looks = 0;
    const QueryResult stopped =
        bench.console.query(std::string(endless) + "SELECT count(*) FROM n, trace", bench.end,
                            [&](QueryPhase now) { return now == phase && ++looks > 20; });
    CHECK(stopped.was_stopped);
    CHECK(stopped.rows.empty());
  }
  CHECK(bench.answer("SELECT count(*) FROM records") == std::to_string(bench.run.trace.size()));
}

TEST_CASE("Each example runs for every handler, and finds what it asks about") {
  for (const char* handler : {"append", "overwrite", "balance", "dedup", "notify", "charge"}) {
    Bench bench("workload.messages = 3\nproducer.pattern = 'outbox'\nconsumer.handler = '" +
                std::string(handler) + "'\nfault = [{ drop = 'publish-ack', message = 2 }]");
    for (const SqlExample& example : sql_examples(bench.database, {2})) {
      CAPTURE(handler, example.sql);
      const QueryResult result = bench.query(example.sql);
      CHECK(result.error.empty());
      const bool may_be_empty = example.name == "unapplied" ||
                                (example.name == "repeats" && handler == std::string("dedup"));
      CHECK(result.rows.empty() == may_be_empty);
    }
  }
}

}  // namespace
}  // namespace acklab::exports
