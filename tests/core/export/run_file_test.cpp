#include "core/export/run_file/run_file.hpp"

#include <utility>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

#include "core/analysis/database/database.hpp"
#include "core/analysis/record_names.hpp"
#include "core/analysis/timeline/timeline.hpp"
#include "core/export/run_file/replay.hpp"
#include "core/export/run_file/schema.hpp"
#include "core/messaging/names.hpp"
#include "core/scenario/library.hpp"
#include "tests/core/analysis/random_scenario.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::exports {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;
using Lines = std::vector<std::string>;

constexpr const char* one_lost_ack = R"(workload.messages = 3
[[fault]]
drop = "publish-ack"
message = 2
)";

// A run file in a folder of its own.
class Saved {
 public:
  explicit Saved(const RunInputs& inputs)
      : lane_(scenario::load(inputs.source, inputs.options).base),
        run(analysis::run(lane_.scenario, sim::Keep::trace)) {
    save_run_file(path(), inputs, lane_, run);
  }
  explicit Saved(const std::string& text = one_lost_ack) : Saved(RunInputs{{"a.toml", text}}) {}

  std::string path() const { return folder_.path("run.db"); }
  std::string bytes() const { return folder_.read("run.db"); }
  void overwrite(std::string_view content) const { folder_.write("run.db", content); }
  void save_again() const { save_run_file(path(), {{"a.toml", one_lost_ack}}, lane_, run); }

  void edit(const std::string& sql) const {
    store::Connection(path(), store::Access::write)
        .execute(("PRAGMA synchronous = OFF; " + sql).c_str());
  }
  // As another release would have written it, or a faulty one.
  void rewrite(const std::string& sql) const {
    store::Connection database(path(), store::Access::write);
    database.execute(("PRAGMA synchronous = OFF; BEGIN; " + sql).c_str());
    write_checksums(database);
    database.execute("COMMIT");
  }

  Lines select(const std::string& sql) const {
    store::Connection database(path(), store::Access::read);
    Lines lines;
    for (store::Statement rows = database.prepare(sql.c_str()); rows.step();) {
      std::string& line = lines.emplace_back();
      for (int column = 0; column < rows.columns(); ++column) {
        line.append(column == 0 ? "" : "|").append(text_of(cell_from(rows.cell(column))));
      }
    }
    return lines;
  }

 private:
  testing::TemporaryFolder folder_;
  scenario::Lane lane_;

 public:
  analysis::Run run;
};

// Everything that a run holds, as text.
std::string spelled(const analysis::Run& run) {
  const messaging::Topology& topology = run.topology;
  std::string text;
  const auto add = [&](const auto&... parts) {
    ((text += fmt::format("{} ", parts)), ...) += '\n';
  };
  for (std::size_t id = 0; id < run.trace.size(); ++id) {
    add(analysis::spell(topology, sim::RecordId::at(id), run.trace[id]), run.trace[id].place.value,
        run.trace[id].detail.number());
  }
  for (const auto& [point, node, time, next, rides_along] : run.points) {
    add(point.actor.value, sim::info_of(point.site).name, point.subject.value, point.attempt,
        node.value, time.since_start.micros, next.value, rides_along);
  }
  for (const sim::ActorSpec& actor : topology.cast.roster.actors) {
    add(actor.name, actor.role_name, actor.struck_only_by_name, actor.shares_links_with);
  }
  for (const sim::NodeSpec& node : topology.cast.roster.nodes) {
    add(node.name, node.actor.value, node.publishes_for.value);
  }
  for (const messaging::Place& place : topology.places) {
    add(static_cast<int>(place.kind), place.name, place.host.value, place.partition,
        place.first_replica.value, place.added_later);
    for (const scenario::GroupId group : place.groups) add(group.value);
  }
  for (const messaging::GroupLayout& group : topology.groups) {
    add(static_cast<int>(group.shape), group.table.value, group.dedup_table.value,
        group.upstream.size(), std::ranges::count(group.expects, true), topology.opening_balance);
  }
  for (const auto& [consumer, field, value] : rows_of(run.report)) {
    add(consumer, info_of(field).name, text_of(value));
  }
  for (const analysis::GroupReport& group : run.report.groups) {
    for (const analysis::Anomaly& anomaly : group.anomalies) {
      add(static_cast<int>(anomaly.kind), anomaly.message.value, anomaly.record.value);
    }
  }
  return text;
}

TEST_CASE("A run file gives back the run that was saved") {
  std::vector<scenario::SourceText> sources = scenario::bundled_scenarios();
  for (std::uint64_t seed = 1; seed <= testing::seeds_to_try(25); ++seed) {
    sources.push_back({"random", testing::random_scenario(seed, testing::Temper::anything)});
  }
  sources.push_back({"empty", "workload.messages = 0"});
  for (const scenario::SourceText& source : sources) {
    CAPTURE(source.name, source.text);
    // Long enough to reach every kind of record, and short enough to be quick.
    const scenario::Scenario scenario = scenario::load(source).base.scenario;
    if (scenario.workload.size() > 50 || analysis::run(scenario).report.requests > 500) continue;
    const Saved saved(RunInputs{source});
    CHECK((spelled(open_run_file(saved.path()).run) == spelled(saved.run)));
  }
}

TEST_CASE("A run file holds every field of the report") {
  const Saved saved;
  const Lines fields = saved.select("SELECT field FROM report");
  for (const scenario::FieldInfo& info : scenario::report_fields) {
    if (!info.is_in(scenario::Lab::messaging)) continue;
    CAPTURE(info.name);
    CHECK((info.field == scenario::Field::anomalies || std::ranges::count(fields, info.name) > 0));
  }
}

TEST_CASE("Every kind and detail has a name of its own") {
  enum class Number : std::uint8_t {};
  int named = 0;
  for (int kind = 0; kind <= static_cast<int>(messaging::Event::stop_requested); ++kind) {
    if (kind > static_cast<int>(sim::EngineEvent::link_healed) &&
        std::cmp_less(kind, sim::first_lab_event))
      continue;
    for (int detail = 0; detail < 256; ++detail) {
      const sim::Record record{static_cast<Number>(kind), static_cast<Number>(detail)};
      if (detail > 0 && messaging::detail_name(record).empty()) break;
      const auto found =
          messaging::record_named(analysis::kind_name(record), messaging::detail_name(record));
      CAPTURE(kind, detail);
      REQUIRE((found && found->kind == record.kind && found->detail == record.detail));
      ++named;
    }
  }
  CHECK(named > 200);
}

TEST_CASE("A run file answers in SQL, by name") {
  const Saved saved;
  CHECK(
      saved.select("SELECT message_id, key, amount, consumer FROM payments WHERE message_id = 2") ==
      Lines{"2|key-1|100|consumer", "2|key-1|100|consumer"});
  CHECK(saved.select("SELECT detail, site, message_id FROM trace WHERE kind = 'fault_struck'") ==
        Lines{"drop|publish-ack|2"});
  CHECK(saved.select("SELECT DISTINCT place FROM trace WHERE kind = 'copy_stored'") ==
        Lines{"orders-0@broker-1"});
  CHECK(saved.select("SELECT packet, attempt, sender, receiver FROM packets WHERE lost") ==
        Lines{"publish-ack|1|broker-1|producer"});
  CHECK(saved.select("SELECT message_id FROM effects ORDER BY record_id") ==
        Lines{"1", "2", "3", "2"});
  CHECK(saved.select("SELECT effects, fate FROM outcomes") ==
        Lines{"1|applied", "2|applied", "1|applied"});
  CHECK(saved.select("SELECT value FROM report WHERE field IN ('effects', 'total')") ==
        Lines{"[1,2,3,2]", "400"});
  CHECK(saved.select("PRAGMA user_version") == Lines{"1"});
  CHECK(saved.select("PRAGMA application_id") == Lines{"1097034572"});
}

TEST_CASE("No credential reaches a run file, and the rest of the inputs does") {
  const std::string text =
      "\xEF\xBB\xBF# kept\r\n"
      "rabbitmq = { password = 'hunter1', prefetch_count = 7 }\r\n"
      "[kafka]\r\n"
      "SASL.jaas.config = '''\r\nlogin password=\"hunter2\";'''\r\n"
      "# ssl.key.password = \"hunter3\"\r\n"
      "linger.ms = 9\r\n"
      "[[consumer]]\r\n"
      "kafka.\"basic.auth.user.info\" = ['hunter4']";
  const RunInputs inputs{{"a.toml", text},
                         {{"consumer.kafka.ssl.key.password=hunter5", "seed=4"},
                          {{"c.properties",
                            "# hunter6\nsasl.jaas.config=a \\\n  hunter7\nhunter8\nretries = 5\n"
                            "my.token=hunter9\nconsumer.max.poll.records: 2"}}}};
  const Saved saved(inputs);
  CHECK(saved.bytes().find("hunter") == std::string::npos);

  const StoredRun stored = open_run_file(saved.path());
  CHECK_THAT(stored.inputs.source.text, ContainsSubstring("# kept\r\n"));
  const auto settings = [](const scenario::Lane& lane) {
    Lines lines;
    for (const auto& [key, value, origin] : lane.settings) {
      lines.push_back(fmt::format("{}={} {}", key, value, origin.where.text()));
    }
    return lines;
  };
  CHECK(settings(stored.lane) == settings(scenario::load(inputs.source, inputs.options).base));
  CHECK(replay(saved.path()).matches());
}

TEST_CASE("The numbers of kinds mean nothing, and what a later release adds is passed over") {
  const Saved saved;
  saved.rewrite(R"(
    UPDATE records SET kind_id = (SELECT max(id) FROM kinds) - kind_id;
    CREATE TEMP TABLE old AS SELECT * FROM kinds;
    DELETE FROM kinds;
    INSERT INTO kinds SELECT (SELECT max(id) FROM old) - id, kind, detail, site FROM old;
    ALTER TABLE records ADD COLUMN colour TEXT;
    CREATE TABLE notes (text);
    INSERT INTO about VALUES ('mood', 'calm');
    INSERT INTO report VALUES ('consumer', 'new_figure', 3))");
  CHECK(spelled(open_run_file(saved.path()).run) == spelled(saved.run));
  CHECK(replay(saved.path()).matches());
}

TEST_CASE("A damaged, foreign or newer file is refused by name, and left as it is") {
  const Saved saved;
  const std::string whole = saved.bytes();
  std::string cause;
  SECTION("text") {
    saved.overwrite(GENERATE("", "title = 'a scenario'"));
    cause = "not a run file";
  }
  SECTION("cut short") {
    saved.overwrite(whole.substr(0, GENERATE(20U, 100U, 9000U, 60000U)));
    cause = "the run file is damaged";
  }
  SECTION("a byte short") {
    saved.overwrite(whole.substr(0, whole.size() - 1));
    cause = "the run file is damaged";
  }
  SECTION("a bit flipped") {
    std::string bytes = whole;
    bytes.at(bytes.find(GENERATE("workload.messages = 3", "packet_lostpublish-ack")) + 4) ^= 1;
    saved.overwrite(bytes);
    cause = "the run file is damaged";
  }
  SECTION("edited") {
    const auto [sql, words] = GENERATE(table<const char*, const char*>({
        {"PRAGMA application_id = 7", "not a run file of AckLab's"},
        {"PRAGMA user_version = 2", "format 2, and this release reads up to format 1"},
        {"UPDATE about SET value = 'pond' WHERE name = 'lab'", "\"pond\", which this release"},
        {"DROP TABLE records", "no table \"records\""},
        {"DROP TABLE kinds; CREATE VIEW kinds AS SELECT 1", "no table \"kinds\""},
        {"UPDATE records SET value = 5 WHERE id = 1", "\"records\" has changed since it was saved"},
    }));
    saved.edit(sql);
    cause = words;
  }
  const std::string before = saved.bytes();
  CHECK_THROWS_WITH(open_run_file(saved.path()),
                    StartsWith(saved.path()) && ContainsSubstring(cause));
  CHECK_THROWS_WITH(saved.save_again(), StartsWith(saved.path()) && ContainsSubstring(cause));
  CHECK((saved.bytes() == before));
}

TEST_CASE("What no run could hold is refused, whatever the checksums say") {
  const auto [sql, cause] = GENERATE(table<const char*, const char*>({
      {"UPDATE records SET node_id = 99 WHERE id = 3",
       "row 4 of its table \"records\" has an impossible node_id"},
      {"UPDATE records SET subject = 4 WHERE id = 3", "impossible subject"},
      {"UPDATE records SET trigger_id = id WHERE id = 3", "impossible trigger_id"},
      {"DELETE FROM records WHERE id = 3", "impossible id"},
      {"UPDATE records SET time_us = 0 WHERE id = 30", "record 30 is out of order"},
      {"UPDATE records SET place_id = NULL", "lacks what its kind needs"},
      {"UPDATE kinds SET kind = 'teleported' WHERE kind = 'effect'", "\"teleported\", which"},
      {"UPDATE places SET consumer_ids = '[[0]]'", "impossible consumer_ids"},
      {"UPDATE consumers SET upstream_ids = '[0]'", "\"consumers\" does not fit"},
      {"UPDATE anomalies SET record_id = 0", "\"report\" does not fit"},
      {"UPDATE report SET value = '[9]' WHERE field = 'lost'", "\"report\" does not fit"},
      {"UPDATE inputs SET content = 'workload.messages = 3'", "lacks what its kind needs"},
      {"UPDATE inputs SET content = 'sede = 3'", "does not load: a.toml:1"},
  }));
  const Saved saved;
  saved.rewrite(sql);
  CHECK_THROWS_WITH(open_run_file(saved.path()),
                    StartsWith(saved.path()) && ContainsSubstring(cause));
}

// Either outcome will do, as long as what opens can be used.
bool opens_and_folds(const std::string& path) {
  try {
    const StoredRun stored = open_run_file(path);
    CHECK(analysis::fold_trace(stored.run).trace.size() == stored.run.trace.size());
    CHECK_FALSE(analysis::fold_database(stored.lane.scenario, stored.run).tables.empty());
    return true;
  } catch (const scenario::BadInput& error) {
    CHECK_THAT(error.what(), StartsWith(path));
    return false;
  }
}

TEST_CASE("No changed cell or byte crashes the reader") {
  const std::vector<std::string_view> tables = checked_tables(scenario::Lab::messaging);
  const Saved saved(
      scenario::read_source(ACKLAB_SOURCE_DIR "/tests/core/export/samples/pipeline.toml").text);
  const std::string whole = saved.bytes();
  testing::Dice dice(1);
  std::uint64_t opened = 0;
  const std::uint64_t tries = testing::seeds_to_try(80);
  for (std::uint64_t attempt = 0; attempt < tries; ++attempt) {
    std::string bytes = whole;
    if (attempt % 4 == 0) bytes[dice.below(bytes.size())] = static_cast<char>(dice.below(256));
    saved.overwrite(bytes);
    std::string sql;
    if (attempt % 4 != 0) {
      const std::string table(dice.one_in(2) ? "records" : tables.at(dice.below(tables.size())));
      const Lines columns =
          saved.select("SELECT name FROM pragma_table_info('" + table + "') WHERE NOT pk");
      const Lines rows = saved.select("SELECT rowid FROM " + table);
      const std::string& column = columns[dice.below(columns.size())];
      const std::string another = fmt::format("(SELECT {} FROM {} WHERE rowid = {})", column, table,
                                              rows[dice.below(rows.size())]);
      sql = fmt::format("UPDATE {} SET {} = {} WHERE rowid = {}", table, column,
                        dice.pick({another, another, another, "NULL", "0", "1", "-1", "70000",
                                   "4294967295", "1 << 61", "'[]'"}),
                        rows[dice.below(rows.size())]);
      saved.rewrite(sql);
    }
    CAPTURE(attempt, sql);
    if (opens_and_folds(saved.path())) ++opened;
  }
  CHECK(opened > 0);
  CHECK(opened < tries);
}

TEST_CASE("A run file replaces an earlier one, and the same run makes the same bytes") {
  const Saved saved;
  const std::string first = saved.bytes();
  saved.edit("CREATE TABLE mine (a)");
  saved.save_again();
  CHECK((saved.bytes() == first));
}

TEST_CASE("A replay names the first record that differs") {
  const Saved saved;
  CHECK(replay(saved.path()).matches());
  SECTION("another record") {
    saved.edit("UPDATE records SET value = 77 WHERE id IN (12, 20)");
    const Replay result = replay(saved.path());
    REQUIRE(result.first_difference);
    CHECK(result.first_difference->id.value == 12);
    CHECK_THAT(*result.first_difference->stored, ContainsSubstring("value=77"));
    CHECK(result.altered_table == "records");
    CHECK(result.outcomes.empty());
  }
  SECTION("a shorter trace") {
    saved.edit("DELETE FROM records WHERE id = (SELECT max(id) FROM records)");
    const Replay result = replay(saved.path());
    REQUIRE(result.first_difference);
    CHECK(result.first_difference->id.value == saved.run.trace.size() - 1);
    CHECK_FALSE(result.first_difference->stored);
  }
  SECTION("another scenario") {
    saved.edit("UPDATE inputs SET content = replace(content, '= 3', '= 4')");
    const Replay result = replay(saved.path());
    CHECK(result.first_difference);
    CHECK_FALSE(result.outcomes.empty());
  }
  SECTION("an edit that makes no difference is still damage") {
    saved.edit("UPDATE fault_points SET attempt = 9");
    CHECK_THROWS_WITH(replay(saved.path()), ContainsSubstring("\"fault_points\" has changed"));
  }
}

TEST_CASE("Across model revisions a replay compares outcomes alone") {
  const Saved saved;
  saved.rewrite(R"(
    UPDATE about SET value = value - 1 WHERE name = 'model_revision';
    UPDATE records SET time_us = 1 WHERE id = (SELECT max(id) FROM records WHERE time_us = 0);
    UPDATE report SET value = 1 WHERE field = 'requests')");
  CHECK_FALSE(replay(saved.path()).compares_traces);
  CHECK(replay(saved.path()).matches());

  saved.rewrite("UPDATE report SET value = 300 WHERE field = 'total'");
  const Replay result = replay(saved.path());
  REQUIRE(result.outcomes.size() == 1);
  CHECK(result.outcomes.front().field == scenario::Field::total);
  CHECK(text_of(result.outcomes.front().stored) == "300");
  CHECK(text_of(result.outcomes.front().replayed) == "400");
}

}  // namespace
}  // namespace acklab::exports
