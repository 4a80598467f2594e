#include "core/batch/script.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/store/sql_statements.hpp"

namespace acklab::batch {
namespace {

using scenario::JobSettings;
using scenario::WriteMode;

std::string_view keys_of(const JobSettings& job) {
  return job.groups_by_product() ? "date, product" : "date";
}

// With no key to conflict on, it does as MERGE would.
std::string upsert_without_key(const JobSettings& job, const std::string& totals) {
  const std::string_view match = job.groups_by_product()
                                     ? "new.date = old.date AND new.product = old.product"
                                     : "new.date = old.date";
  return fmt::format(
      "UPDATE daily_revenue AS old\nSET orders = new.orders, revenue = new.revenue\n"
      "FROM ({0}) AS new\nWHERE {1};\n"
      "INSERT INTO daily_revenue\nSELECT * FROM ({0}) AS new\n"
      "WHERE NOT EXISTS (SELECT 1 FROM daily_revenue AS old WHERE {1});",
      totals, match);
}

Deed deed_of(const store::SqlStatement& statement) {
  const std::string& verb = statement.words.front();
  if (verb == "begin" || verb == "savepoint") return Deed::begins;
  if (verb == "commit" || verb == "end" || verb == "release") return Deed::commits;
  return verb == "delete" || verb == "drop" ? Deed::deletes : Deed::writes;
}

// A crash just before the last commit is no different from one a statement earlier.
void place_steps(std::vector<Statement>& statements) {
  bool has_work_after = false;
  for (Statement& statement : std::views::reverse(statements)) {
    if (has_work_after && statement.deed != Deed::begins) {
      statement.step = statement.deed == Deed::deletes ? sim::Site::job_after_delete
                                                       : sim::Site::job_after_statement;
    }
    has_work_after = has_work_after || statement.does_work();
  }
  if (!statements.empty()) statements.back().step = sim::Site::job_after_commit;
}

}  // namespace

std::string sql_of(const JobSettings& job) {
  if (!job.sql.empty()) return job.sql;
  const std::string totals = fmt::format(
      "SELECT {0}, count(*) AS orders,\n  sum(qty * price) AS revenue\nFROM orders{1}\nGROUP BY "
      "{0}",
      keys_of(job), job.write == WriteMode::replace_table ? "" : " WHERE date = :date");
  const std::string insert = "INSERT INTO daily_revenue\n" + totals;
  switch (job.write) {
    case WriteMode::append:
      return insert + ";";
    case WriteMode::replace_partition:
      return "DELETE FROM daily_revenue WHERE date = :date;\n" + insert + ";";
    case WriteMode::replace_table:
      return "DELETE FROM daily_revenue;\n" + insert + ";";
    case WriteMode::upsert:
      break;
  }
  if (!job.primary_key) return upsert_without_key(job, totals);
  return fmt::format(
      "{}\nON CONFLICT ({}) DO UPDATE\nSET orders = excluded.orders, revenue = excluded.revenue;",
      insert, keys_of(job));
}

Script script_of(const JobSettings& job) {
  Script script{.is_by_date = false};
  for (store::SqlStatement& statement : store::split_statements(sql_of(job))) {
    script.is_by_date = script.is_by_date || statement.has_word(date_parameter);
    script.statements.push_back({std::move(statement.sql), statement.line, deed_of(statement)});
    script.statements.back().undoes_all =
        statement.words.front() == "rollback" && !statement.has_word("to");
  }
  std::vector<Statement>& statements = script.statements;
  if (job.atomic && std::ranges::all_of(statements, &Statement::does_work)) {
    statements.insert(statements.begin(), {"BEGIN", 0, Deed::begins});
    statements.push_back({"COMMIT", statements.back().line, Deed::commits});
  }
  place_steps(statements);
  return script;
}

std::string quoted_name(std::string_view name) {
  std::string spelled = "\"";
  for (const char letter : name) spelled.append(letter == '"' ? 2 : 1, letter);
  return spelled + '"';
}

std::string schema_of(const scenario::BatchSettings& batch) {
  std::string others;
  for (const std::string& name : batch.orders->other_columns)
    others += ", " + quoted_name(name) + " TEXT";
  const JobSettings& job = batch.job;
  return fmt::format(
      "CREATE TABLE orders (id INTEGER PRIMARY KEY, date TEXT, product TEXT, qty INTEGER, price "
      "INTEGER{});"
      "CREATE INDEX orders_by_date ON orders (date);"
      "CREATE TABLE daily_revenue (date TEXT{}, orders INTEGER, revenue INTEGER{});"
      "CREATE INDEX daily_revenue_by_date ON daily_revenue ({});",
      others, job.groups_by_product() ? ", product TEXT" : "",
      job.primary_key ? fmt::format(", PRIMARY KEY ({})", keys_of(job)) : "", keys_of(job));
}

std::vector<scenario::Date> with_look_back(const std::vector<scenario::Date>& dates,
                                           const JobSettings& job) {
  if (dates.empty()) return {};
  std::set<scenario::Date> all(dates.begin(), dates.end());
  for (std::int64_t days = 1; std::cmp_less_equal(days, job.look_back); ++days)
    all.insert(scenario::days_after(dates.front(), -days));
  return {all.begin(), all.end()};
}

}  // namespace acklab::batch
