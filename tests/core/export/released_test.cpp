#include <algorithm>
#include <set>
#include <string>

#include <catch2/catch_test_macros.hpp>

#include "core/analysis/database/database.hpp"
#include "core/analysis/explain/explanation.hpp"
#include "core/analysis/timeline/timeline.hpp"
#include "core/export/export.hpp"
#include "core/export/run_file/replay.hpp"
#include "core/export/run_file/schema.hpp"
#include "core/messaging/revision.hpp"
#include "tests/temporary_folder.hpp"

// A run file as a release saved it. Never save it again: users have files like it. A new format
// gets a sample of its own beside it.
namespace acklab::exports {
namespace {

constexpr const char* format_1 = ACKLAB_SOURCE_DIR "/tests/core/export/samples/format-1.db";

std::size_t rows_in_sample(const std::string& table) {
  store::Connection sample(format_1, store::Access::read);
  const std::string sql = "SELECT count(*) FROM " + table;
  return static_cast<std::size_t>(sample.prepare(sql.c_str()).query().at(0));
}

// Of every table and view: "records.time_us".
std::set<std::string> columns_in(store::Connection database) {
  std::set<std::string> columns;
  store::Statement rows = database.prepare(
      "SELECT s.name || '.' || c.name FROM sqlite_schema s, pragma_table_info(s.name) c");
  while (rows.step()) columns.insert(text_of(cell_from(rows.cell(0))));
  return columns;
}

TEST_CASE("A run file of format 1 opens whole") {
  const StoredRun stored = open_run_file(format_1);
  CHECK(stored.lane.name == "At least once");
  CHECK(stored.lane.scenario.seed == 3);
  CHECK(stored.inputs.options.configs.size() == 1);
  const analysis::Run& run = stored.run;
  CHECK(run.trace.size() == rows_in_sample("records"));
  CHECK(run.points.size() == rows_in_sample("fault_points"));
  CHECK(run.topology.places.size() == rows_in_sample("places"));
  REQUIRE(run.report.groups.size() == 2);
  const analysis::GroupReport& billing = run.report.groups.front();
  const analysis::GroupReport& ledger = run.report.groups.back();
  CHECK(billing.lost == analysis::MessageIds{{3}});
  CHECK(billing.total == 200);
  CHECK(ledger.duplicates == 1);
  CHECK(ledger.total == 400);
  CHECK(billing.anomalies.size() + ledger.anomalies.size() == rows_in_sample("anomalies"));
}

TEST_CASE("A run file of format 1 can be shown, explained and exported") {
  const StoredRun stored = open_run_file(format_1);
  const analysis::Run& run = stored.run;
  const analysis::Cursor end = analysis::fold_trace(run).end();
  for (const auto& table : analysis::fold_database(stored.lane.scenario, run).tables) {
    CHECK(table.rows.size_at(end) == rows_in_sample(std::string(schema_of(table.kind).name)));
  }
  const analysis::Evidence evidence(stored.lane.scenario, run);
  const std::vector<analysis::Question> questions = analysis::questions_of(run);
  const auto loss =
      std::ranges::find(questions, scenario::MessageId{3}, &analysis::Question::message);
  REQUIRE(loss != questions.end());
  CHECK(explain(evidence, *loss).names_fault(1));

  const testing::TemporaryFolder folder;
  export_run(stored.lane.scenario, run, {.path = folder.path("a.mmd")});
  CHECK(folder.read("a.mmd").find("publish ack 2 lost") != std::string::npos);
}

TEST_CASE("A run file of format 1 holds its scripts, and is explained by their lines") {
  const StoredRun stored =
      open_run_file(ACKLAB_SOURCE_DIR "/tests/core/export/samples/format-1-script.db");
  CHECK(stored.inputs.source.kept.size() == 2);
  CHECK(stored.run.report.last_group().total == 600);
  CHECK(analysis::run(stored.lane.scenario).report.last_group().total == 600);
  const analysis::Evidence evidence(stored.lane.scenario, stored.run);
  const analysis::Explanation why = explain(evidence, analysis::questions_of(stored.run).at(0));
  CHECK(why.steps.back().sentence.find("of marker-apart.lua") != std::string::npos);
}

// A model may have been mended since, so the verdict need not be a match: it must be true.
TEST_CASE("A run file of format 1 is replayed against what its inputs give today") {
  const StoredRun stored = open_run_file(format_1);
  const analysis::Run today = analysis::run(stored.lane.scenario, sim::Keep::trace);
  const Replay result = replay(format_1);
  CHECK(result.stored_revision == 1);
  CHECK(result.compares_traces == (messaging::model_revision == 1));
  CHECK(result.stored_records == rows_in_sample("records"));
  CHECK(result.stored_hash == stored.run.report.trace_hash);
  CHECK(result.replayed_hash == today.report.trace_hash);
  CHECK((result.matches() || result.stored_hash != result.replayed_hash));
  CHECK_FALSE(result.altered_table);
}

TEST_CASE("A query of a run file of format 1 still finds its columns in a new one") {
  const std::set<std::string> released = columns_in({format_1, store::Access::read});
  CHECK(released.contains("trace.time_ms"));
  CHECK(std::ranges::includes(
      columns_in(store::Connection(run_schema(scenario::Lab::messaging).c_str())), released));
}

}  // namespace
}  // namespace acklab::exports
