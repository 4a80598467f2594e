#include "core/store/script_tables.hpp"

#include <utility>

#include <fmt/format.h>
#include <sqlite3.h>

#include "core/store/sql_statements.hpp"

namespace acklab::store {
namespace {

constexpr const char* script_schema = R"sql(
  CREATE TABLE payments (message_id INTEGER, key TEXT, amount INTEGER);
  CREATE INDEX payments_by_message ON payments (message_id);
  CREATE TABLE processed_messages (
    message_id INTEGER PRIMARY KEY, at_us INTEGER, done INTEGER DEFAULT 1, key TEXT);
  CREATE INDEX processed_by_age ON processed_messages (at_us);
  CREATE INDEX processed_by_key ON processed_messages (key);
)sql";

constexpr int script_value_bytes = 1000;
constexpr int script_columns = 32;
constexpr std::size_t most_statements_kept = 200;

// These tell of the connection's past, which may be another run's, or of SQLite's build.
bool tells_of_the_connection(std::string_view function) {
  return function == "changes" || function == "total_changes" || function == "last_insert_rowid" ||
         function.starts_with("sqlite_");
}

// A table of which no column is read is named as the script spells it, in any letter case.
bool is_sqlites_own(std::string_view table) {
  const std::string name(table);
  return sqlite3_strlike("sqlite/_%", name.c_str(), '/') == 0 ||
         sqlite3_strlike("pragma/_%", name.c_str(), '/') == 0;
}

}  // namespace

ScriptTables::ScriptTables() : sandbox_("") {
  connection().execute(script_schema);
  sqlite3_limit(connection().handle(), SQLITE_LIMIT_LENGTH, script_value_bytes);
  sqlite3_limit(connection().handle(), SQLITE_LIMIT_COLUMN, script_columns);
  sandbox_.narrow([this](int action, const char* first, const char* second) {
    return permit(action, first == nullptr ? "" : first, second == nullptr ? "" : second);
  });
}

int ScriptTables::permit(int action, std::string_view first, std::string_view second) {
  const auto refuse = [this](BrokenRule::Rule rule) {
    if (!refused_for_) refused_for_ = rule;
    return SQLITE_DENY;
  };
  const bool is_business = first == "payments" || first == "processed_messages";
  switch (action) {
    case SQLITE_SELECT:
    case SQLITE_RECURSIVE:
      return SQLITE_OK;
    case SQLITE_READ:
      if (is_sqlites_own(first)) break;
      return SQLITE_OK;
    case SQLITE_FUNCTION:
      if (tells_of_the_connection(second) || is_barred_function(std::string(second).c_str())) break;
      return SQLITE_OK;
    case SQLITE_INSERT:
      if (!is_business) break;
      preparing_.pays = first == "payments";
      return SQLITE_OK;
    case SQLITE_UPDATE:
    case SQLITE_DELETE:
      if (!is_business) break;
      if (first == "payments") return refuse(BrokenRule::Rule::ledger);
      // This answer has a DELETE go row by row, so that each is told of.
      if (action == SQLITE_DELETE) return SQLITE_IGNORE;
      if (second != "at_us" && second != "done" && second != "key") preparing_.moves_markers = true;
      return SQLITE_OK;
    case SQLITE_TRANSACTION:
    case SQLITE_SAVEPOINT:
      return refuse(BrokenRule::Rule::transaction);
    default:
      break;
  }
  return refuse(BrokenRule::Rule::forbidden);
}

ScriptTables::Prepared& ScriptTables::prepare(const std::string& sql) {
  if (const auto known = prepared_.find(sql); known != prepared_.end()) return known->second;
  const std::vector<SqlStatement> statements = split_statements(sql);
  if (statements.size() != 1 || sql.find('\0') != std::string::npos)
    throw BrokenRule(BrokenRule::Rule::one_statement);
  // SQLite asks no permission for these.
  const std::string& verb = statements.front().words.front();
  if (verb == "explain" || verb == "vacuum" || verb == "reindex" || verb == "drop")
    throw BrokenRule(BrokenRule::Rule::forbidden);
  preparing_ = {};
  refused_for_.reset();
  try {
    preparing_.statement = sandbox_.prepare(statements.front().sql);
  } catch (const SandboxError& error) {
    if (refused_for_) throw BrokenRule(*refused_for_);
    if (error.cause != SandboxError::Cause::other) throw BrokenRule(BrokenRule::Rule::steps);
    throw;
  }
  if (prepared_.size() >= most_statements_kept) prepared_.clear();
  return prepared_.emplace(sql, std::exchange(preparing_, {})).first->second;
}

Answer ScriptTables::run(Prepared& prepared, std::span<const Cell> values,
                         const Occasion& occasion) {
  Statement& statement = prepared.statement;
  const int wanted = sqlite3_bind_parameter_count(statement.handle());
  // In SQLite's manner and language, as a script can catch it.
  if (wanted != std::ssize(values))
    throw SqlError(fmt::format("{} values for {} parameters", values.size(), wanted));
  std::vector<Value> bound;
  bound.reserve(values.size());
  for (const Cell& value : values) bound.push_back(value_in(value));
  statement.bind(bound);
  sandbox_.set_clock(occasion.now.since_start);
  sandbox_.set_luck(occasion.luck);

  Answer answer;
  for (int column = 0; column < statement.columns(); ++column)
    answer.columns.emplace_back(statement.column_name(column));
  try {
    sandbox_.run(statement, occasion.steps_left, [&] {
      if (answer.rows.size() == most_script_rows) return false;
      std::vector<Cell>& row = answer.rows.emplace_back();
      for (int column = 0; column < statement.columns(); ++column)
        row.push_back(cell_from(statement.cell(column)));
      return true;
    });
  } catch (const SandboxError& error) {
    using enum SandboxError::Cause;
    if (error.cause == steps || error.cause == memory) throw BrokenRule(BrokenRule::Rule::steps);
    if (error.cause == rows) throw BrokenRule(BrokenRule::Rule::rows);
    throw;
  }
  if (sqlite3_stmt_readonly(statement.handle()) == 0)
    answer.changed = sqlite3_changes64(connection().handle());
  return answer;
}

Statement& ScriptTables::own(const char* sql) {
  const Connection& trusted = connection();
  const auto known = own_.find(sql);
  return known != own_.end() ? known->second
                             : own_.emplace(sql, trusted.prepare(sql)).first->second;
}

void ScriptTables::clear() {
  own("DELETE FROM payments").run();
  own("DELETE FROM processed_messages").run();
}

}  // namespace acklab::store
