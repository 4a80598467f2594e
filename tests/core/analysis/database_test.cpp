#include "core/analysis/database/database.hpp"

#include <map>
#include <set>

#include <catch2/catch_test_macros.hpp>

#include "core/analysis/checker.hpp"
#include "core/analysis/report_names.hpp"
#include "core/messaging/model.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/load.hpp"
#include "tests/core/analysis/random_scenario.hpp"

namespace acklab::analysis {
namespace {

using Cells = std::vector<TableCell>;
using Rows = std::vector<Cells>;
using Lines = std::vector<std::string>;

Rows rows_at(const Run& run, const BusinessTable& table, Cursor cursor) {
  Rows rows(table.rows.size_at(cursor));
  for (std::size_t position = 0; position < rows.size(); ++position) {
    for (const TableColumn& column : schema_of(table.kind).columns) {
      rows[position].push_back(
          cell_of(run.topology, table.rows.row_at(cursor, position), position, column.content));
    }
  }
  return rows;
}

void select_all(store::Connection& real, const TableSchema& schema, const std::string& name,
                Rows& rows, int columns_not_folded = 0) {
  std::string columns;
  for (const TableColumn& column : schema.columns) columns.append(",").append(column.name);
  REQUIRE(real.prepare(("SELECT * FROM " + name).c_str()).columns() ==
          std::ssize(schema.columns) + columns_not_folded);
  store::Statement select = real.prepare(("SELECT " + columns.substr(1) + " FROM " + name).c_str());
  while (select.step()) {
    Cells& row = rows.emplace_back();
    for (int column = 0; column < select.columns(); ++column) {
      const store::Value cell = select.cell(column);
      if (const auto* text = std::get_if<std::string_view>(&cell)) {
        row.emplace_back(std::string(*text));
      } else {
        row.emplace_back(std::get<std::int64_t>(cell));
      }
    }
  }
}

// Holds every table of every real database against the fold, and counts the rows by kind.
void check_against_sqlite(const scenario::Scenario& scenario,
                          std::map<TableKind, std::size_t>& seen) {
  messaging::Model model(scenario);
  Checker checker(scenario, model.topology());
  sim::RunResult result = model.run(checker, sim::Keep::trace);
  const Run run{model.topology(), checker.finish(result), std::move(result.trace)};
  const Database database = fold_database(scenario, run);

  const auto check = [&](store::Connection& real, sim::ActorId owner, TableKind kind,
                         bool is_a_scripts = false) {
    const TableSchema& schema = schema_of(kind);
    const std::string name(schema.name);
    Rows stored;
    // A script has two tables, and its markers have a `key` that the trace does not follow.
    if (!is_a_scripts || kind == TableKind::payments) {
      select_all(real, schema, name, stored);
    } else if (kind == TableKind::processed_messages) {
      select_all(real, schema, name, stored, 1);
    }
    if (!is_a_scripts && kind == TableKind::payments) {
      select_all(real, schema, "payments_by_id", stored);
    }
    Rows folded;
    for (const BusinessTable& table : database.tables) {
      if (table.kind != kind || table.owner != owner) continue;
      folded = rows_at(run, table, Cursor::at(run.trace.size() - 1));
    }
    std::ranges::sort(stored);
    std::ranges::sort(folded);
    CAPTURE(schema.name);
    CHECK(folded == stored);
    seen[kind] += stored.size();
  };
  for (std::size_t index = 0; index < scenario.consumers.size(); ++index) {
    for (const TableKind kind : {TableKind::payments, TableKind::latest, TableKind::accounts,
                                 TableKind::processed_messages}) {
      check(model.database_of(scenario::GroupId::at(index)), run.topology.groups[index].actor, kind,
            static_cast<bool>(scenario.consumers[index].script));
    }
  }
  for (std::size_t index = 0; index < scenario.producers.size(); ++index) {
    const auto id = scenario::ProducerId::at(index);
    if (model.database_of(id) == nullptr) continue;
    for (const TableKind kind : {TableKind::orders, TableKind::outbox}) {
      check(*model.database_of(id), run.topology.cast.actor_of(scenario::Role::producer, id.value),
            kind);
    }
  }
}

TEST_CASE("The tables that the trace rebuilds are those that the run's own SQLite holds") {
  std::map<TableKind, std::size_t> seen;
  for (const scenario::SourceText& source : scenario::bundled_scenarios()) {
    CAPTURE(source.name);
    const scenario::Scenario scenario = scenario::load(source).base.scenario;
    if (scenario.lab == scenario::Lab::messaging && scenario.workload.size() <= 200)
      check_against_sqlite(scenario, seen);
  }
  for (std::uint64_t seed = 1; seed <= testing::seeds_to_try(120); ++seed) {
    const std::string text = testing::random_scenario(seed, testing::Temper::anything);
    CAPTURE(text);
    scenario::Scenario scenario = testing::load_text(text);
    // A run that is cut short holds what the tables were at that instant.
    if (seed % 2 == 0) scenario.until = sim::Instant{sim::milliseconds(15) * (1 + seed % 60)};
    check_against_sqlite(scenario, seen);
  }
  CHECK(seen.size() == 6);
  for (const auto& [kind, rows] : seen) CHECK(rows >= 3);
}

TEST_CASE("A claim's row is the real one while it is held, taken over and done") {
  scenario::Scenario scenario = testing::load_text(R"(
    broker = "rabbitmq"
    workload.messages = 2
    consumer = { handler = "claim", claim_ttl = "2s", backoff = "500ms" }
    fault = [{ crash = "consumer", step = "before-effect", message = 1 }])");
  std::map<TableKind, std::size_t> seen;
  for (std::int64_t millis = 5; millis < 4000; millis += millis < 2000 ? 400 : 7) {
    scenario.until = sim::Instant{sim::milliseconds(millis)};
    check_against_sqlite(scenario, seen);
  }
}

// "2 duplicate" for each row at the end.
Lines marks_of(const std::string& text, TableKind kind) {
  const scenario::Scenario scenario = testing::load_text(text);
  const Run run = analysis::run(scenario, sim::Keep::trace);
  const Database database = fold_database(scenario, run);
  const auto table = std::ranges::find(database.tables, kind, &BusinessTable::kind);
  REQUIRE(table != database.tables.end());
  const Cursor end = Cursor::at(run.trace.size() - 1);
  Lines lines;
  for (std::size_t position = 0; position < table->rows.size_at(end); ++position) {
    const TableRow& row = table->rows.row_at(end, position);
    lines.push_back(std::to_string(row.message.value));
    if (row.anomaly) lines.back().append(" ").append(name_of(*row.anomaly));
  }
  return lines;
}

TEST_CASE("The rows that show harm are marked") {
  const std::string three = "workload.messages = 3\n";
  const std::string lost_ack = three + "fault = [{ drop = 'publish-ack', message = 2 }]\n";
  CHECK(marks_of(lost_ack, TableKind::payments) == Lines{"1", "2", "3", "2 duplicate"});
  CHECK(marks_of(lost_ack + "consumer.handler = 'charge'", TableKind::charges) ==
        Lines{"1", "2", "3", "2 duplicate"});
  CHECK(marks_of(lost_ack + "consumer.handler = 'overwrite'", TableKind::latest) ==
        Lines{"2 duplicate"});
  CHECK(marks_of(three + "consumer.handler = 'balance'\nbroker = 'rabbitmq'\n"
                         "fault = [{ crash = 'consumer', step = 'after-effect', message = 1 }]",
                 TableKind::accounts) == Lines{"3 duplicate"});
  CHECK(marks_of(three + "broker = 'sqs'\nfault = [{ drop = 'publish', message = 2 }]",
                 TableKind::payments) == Lines{"1", "3", "2 order_break"});
  CHECK(marks_of(three + "consumer.handler = 'mark-first'\n"
                         "fault = [{ crash = 'consumer', step = 'before-effect', message = 2 }]",
                 TableKind::processed_messages) == Lines{"1", "2 lost", "3"});
  CHECK(marks_of(three + "producer.pattern = 'db-then-publish'\n"
                         "fault = [{ crash = 'producer', step = 'after-commit', message = 2 }]",
                 TableKind::orders) == Lines{"1", "2 lost", "3"});
}

TEST_CASE("A table's history answers for any cursor as a plain list would") {
  struct Entry {
    TableHistory::Slot slot;
    TableRow row;
  };
  testing::Dice dice(7);
  TableHistory history;
  std::vector<std::vector<Entry>> lists{{}};
  for (sim::RecordId now{1}; now.value < 200; ++now.value) {
    std::vector<Entry> list = lists.back();
    TableRow row{now, {now.value}};
    if (dice.one_in(5)) row.anomaly = AnomalyKind::duplicate;
    if (list.empty() || dice.one_in(2)) {
      list.push_back({history.insert(now, row), row});
    } else if (const auto chosen = list.begin() + dice.below(list.size()); dice.one_in(2)) {
      history.erase(now, chosen->slot);
      list.erase(chosen);
    } else {
      history.update(now, chosen->slot, chosen->row = row);
    }
    lists.push_back(std::move(list));
  }
  history.seal();

  for (Cursor cursor{0}; cursor.value < lists.size(); ++cursor.value) {
    const std::vector<Entry>& list = lists[cursor.value];
    REQUIRE(history.size_at(cursor) == list.size());
    std::set<std::size_t> offenders;
    for (std::size_t position = 0; position < list.size(); ++position) {
      REQUIRE(history.row_at(cursor, position).record == list[position].row.record);
      REQUIRE(history.position_of(cursor, list[position].row.message) == position);
      if (list[position].row.anomaly) offenders.insert(position);
    }
    REQUIRE(history.offenders_at(cursor) == offenders.size());
    const std::size_t from = dice.below(list.size() + 1);
    const auto next = offenders.lower_bound(from);
    if (offenders.empty()) {
      REQUIRE_FALSE(history.next_offender(cursor, from));
    } else {
      REQUIRE(history.next_offender(cursor, from) ==
              (next == offenders.end() ? *offenders.begin() : *next));
    }
  }
}

}  // namespace
}  // namespace acklab::analysis
