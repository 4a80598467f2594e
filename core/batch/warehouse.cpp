#include "core/batch/warehouse.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/scenario/saved_text.hpp"
#include "core/text/numbers.hpp"

namespace acklab::batch {
namespace {

using text::arg;

// It grows with the orders, since a step on a long text takes as long as a hundred others.
std::int64_t most_steps(const scenario::BatchSettings& batch) {
  return std::min<std::int64_t>(500'000 + 5000 * std::ssize(batch.orders->rows), 50'000'000);
}

std::vector<std::string> names_from(const store::Connection& database, const char* query) {
  std::vector<std::string> names;
  for (store::Statement found = database.prepare(query); found.step();) {
    names.emplace_back(std::get<std::string_view>(found.cell(0)));
  }
  return names;
}

}  // namespace

Warehouse::Warehouse(const scenario::BatchSettings& batch, Pool& pool)
    : batch_(batch), pool_(pool), sandbox_("orders") {
  sandbox_.trusted().execute(schema_of(batch).c_str());
}

void Warehouse::admit_orders(sim::Instant now) {
  const std::vector<scenario::Order>& orders = batch_.orders->rows;
  const auto has_more = [&] {
    return admitted_ < orders.size() && orders[admitted_].arrives <= now;
  };
  if (!has_more()) return;
  std::string sql = "INSERT INTO main.orders VALUES (?, ?, ?, ?, ?";
  for (std::size_t other = 0; other < batch_.orders->other_columns.size(); ++other) sql += ", ?";
  const store::Connection& database = sandbox_.trusted();
  store::Statement insert = database.prepare((sql + ")").c_str());
  database.execute("BEGIN");
  for (; has_more(); ++admitted_) {
    const scenario::Order& order = orders[admitted_];
    const std::string date = scenario::spell_date(order.date);
    std::vector<store::Value> values{order.id, date, order.product, order.qty, order.price};
    values.insert(values.end(), order.others.begin(), order.others.end());
    insert.bind(values);
    insert.step();
  }
  database.execute("COMMIT");
}

std::vector<Date> Warehouse::dates_by(sim::Instant now) const {
  std::set<Date> dates;
  for (const scenario::Order& order : batch_.orders->rows) {
    if (order.arrives <= now) dates.insert(order.date);
  }
  return {dates.begin(), dates.end()};
}

std::int64_t Warehouse::execute(const Statement& statement, Date date, sim::Instant now,
                                sim::Luck luck) {
  sandbox_.set_clock(scenario::unix_time_of(batch_.job.today) + now.since_start);
  sandbox_.set_luck(luck);
  const TablesByPage before = own_tables();
  std::int64_t changes = sandbox_.execute(
      statement.sql, date_parameter, date ? scenario::spell_date(date) : "", most_steps(batch_));
  // SQLite does not count the rows of CREATE TABLE AS.
  for (const auto& [page, name] : own_tables()) {
    if (before.contains(page)) continue;
    const std::string count = "SELECT count(*) FROM main." + quoted_name(name);
    changes += sandbox_.trusted().prepare(count.c_str()).query().at(0);
  }
  return changes;
}

Warehouse::TablesByPage Warehouse::own_tables() {
  TablesByPage tables;
  if (batch_.job.sql.empty()) return tables;
  store::Statement found = sandbox_.trusted().prepare(
      "SELECT rootpage, name FROM main.sqlite_schema WHERE type = 'table'");
  while (found.step())
    tables.emplace(std::get<std::int64_t>(found.cell(0)),
                   std::get<std::string_view>(found.cell(1)));
  return tables;
}

void Warehouse::roll_back() {
  if (is_in_transaction()) sandbox_.trusted().execute("ROLLBACK");
}

void Warehouse::drop_temporary_tables() {
  if (batch_.job.sql.empty()) return;
  const store::Connection& database = sandbox_.trusted();
  for (const char* type : {"trigger", "view", "table"}) {
    const std::string query = fmt::format(
        "SELECT name FROM temp.sqlite_schema WHERE type = '{}' AND name NOT LIKE 'sqlite%'", type);
    for (const std::string& name : names_from(database, query.c_str())) {
      database.execute(fmt::format("DROP {} temp.{}", type, quoted_name(name)).c_str());
    }
  }
}

void Warehouse::read_table(const std::string& name, Date only, Rows& rows) {
  const std::string where = only ? " WHERE date = '" + scenario::spell_date(only) + "'" : "";
  store::Statement all =
      sandbox_.trusted().prepare(("SELECT * FROM main." + quoted_name(name) + where).c_str());
  TableShape shape{name};
  for (int column = 0; column < all.columns(); ++column)
    shape.columns.emplace_back(all.column_name(column));
  const auto known = std::ranges::find(pool_.shapes, shape);
  const ShapeId id = ShapeId::at(static_cast<std::size_t>(known - pool_.shapes.begin()));
  if (known == pool_.shapes.end()) pool_.shapes.push_back(std::move(shape));

  for (std::int64_t count = std::ssize(rows); all.step(); ++count) {
    if (count == most_rows)
      scenario::refuse(batch_.job.sql_where, "batch.sql.too_many_rows", arg("limit", most_rows));
    Row row{id, {}};
    for (int column = 0; column < all.columns(); ++column)
      row.second.push_back(store::cell_from(all.cell(column)));
    ++rows[std::move(row)];
  }
}

Warehouse::Rows Warehouse::rows(Date only) {
  Rows found;
  try {
    const std::vector<std::string> tables =
        only ? std::vector{std::string(result_table)}
             : names_from(sandbox_.trusted(),
                          "SELECT name FROM main.sqlite_schema WHERE type = 'table' "
                          "AND name <> 'orders' AND name NOT LIKE 'sqlite%' ORDER BY name");
    for (const std::string& name : tables) read_table(name, only, found);
  } catch (const store::SqlError& error) {
    // A generated column can fail as it is read.
    scenario::refuse(batch_.job.sql_where, "batch.sql.other", arg("cause", error.what()));
  }
  return found;
}

std::string words_for(const store::SandboxError& error, const Statement& statement,
                      const scenario::BatchSettings& batch) {
  const scenario::JobSettings& job = batch.job;
  constexpr auto causes = std::to_array<std::string_view>(
      {"other", "other", "forbidden", "read_only", "parameter", "steps", "memory"});
  std::string cause =
      text::say(fmt::format("batch.sql.{}", causes.at(static_cast<std::size_t>(error.cause))),
                arg("cause", error.what()), arg("steps", text::grouped(most_steps(batch))),
                arg("all_steps", text::grouped(store::sandbox_limits::all_steps)),
                arg("mebibytes", store::sandbox_limits::mebibytes));
  if (job.sql.empty()) return cause;
  if (error.cause != store::SandboxError::Cause::constraint)
    cause = scenario::with_lookalike_named(cause, statement.sql);
  scenario::Location where = job.sql_where;
  if (where.line > 0) where.line += statement.line + error.line;
  return where.text() + ": " + cause;
}

}  // namespace acklab::batch
