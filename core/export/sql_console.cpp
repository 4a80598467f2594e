#include "core/export/sql_console.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <sqlite3.h>

#include "core/export/run_file/schema.hpp"
#include "core/scenario/spelling.hpp"
#include "core/store/sandbox.hpp"
#include "core/text/letters.hpp"

namespace acklab::exports {
namespace {

using text::arg;
using text::say;

// SQLite looks up from its work only between rows. These bound what it can do before it does.
constexpr int longest_query = 10'000;
constexpr int longest_value = 100'000;
constexpr int most_columns = 64;
constexpr int most_instructions = 5'000;
constexpr int longest_pattern = 200;
constexpr int instructions_between_looks = 20;

constexpr std::size_t longest_cell_kept = 1000;

constexpr auto reading_pragmas =
    std::to_array<std::string_view>({"table_info", "table_xinfo", "table_list"});

template <typename Names>
bool is_among(const Names& names, const char* name) {
  return name != nullptr && std::ranges::count(names, scenario::lower_case(name)) > 0;
}

store::Connection open_database() {
  store::Connection database("PRAGMA temp_store = MEMORY; PRAGMA journal_mode = OFF");
  database.execute(run_schema(scenario::Lab::messaging).c_str());
  sqlite3* handle = database.handle();
  sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  // So that a misspelled "column" is an error, and not a string.
  sqlite3_db_config(handle, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
  sqlite3_limit(handle, SQLITE_LIMIT_ATTACHED, 0);
  sqlite3_limit(handle, SQLITE_LIMIT_COLUMN, most_columns);
  sqlite3_limit(handle, SQLITE_LIMIT_VDBE_OP, most_instructions);
  sqlite3_limit(handle, SQLITE_LIMIT_LIKE_PATTERN_LENGTH, longest_pattern);
  sqlite3_limit(handle, SQLITE_LIMIT_EXPR_DEPTH, 200);
  std::array<const char*, 3> kept_modules{"json_each", "json_tree", nullptr};
  sqlite3_drop_modules(handle, kept_modules.data());
  return database;
}

std::set<std::string> words_in(const std::string& sql) {
  std::string letters = scenario::lower_case(sql);
  std::ranges::replace_if(letters, [](char c) { return c != '_' && (c < 'a' || c > 'z'); }, ' ');
  const std::vector<std::string> words = scenario::split(letters, ' ');
  return {words.begin(), words.end()};
}

Cell shortened(store::Value value) {
  const auto* words = std::get_if<std::string_view>(&value);
  return words == nullptr ? cell_from(value) : text::shortened(*words, longest_cell_kept);
}

}  // namespace

// One query, from its text to its rows. It throws SqlError with words that are ready to show.
class SqlConsole::Query {
 public:
  Query(SqlConsole& console, const ShouldStop& should_stop, QueryResult& result)
      : console_(console),
        handle_(console.database_->handle()),
        should_stop_(should_stop),
        result_(result) {
    sqlite3_progress_handler(handle_, instructions_between_looks, look_up, this);
  }
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  ~Query() {
    trust_statements();
    sqlite3_progress_handler(handle_, 0, nullptr, nullptr);
  }

  void run(const std::string& sql, analysis::Cursor cursor) {
    if (std::ssize(sql) > longest_query) fail(say("sql.too_long", arg("limit", longest_query)));
    // The first pass only learns which tables it reads.
    prepare(sql);
    // SQLite does not ask about a table that is only joined by USING or NATURAL.
    if (const std::set<std::string> words = words_in(sql);
        words.contains("using") || words.contains("natural")) {
      tables_read_.insert(words.begin(), words.end());
    }
    fill_tables(cursor);
    store::Statement statement = prepare(sql);
    try {
      take_rows(statement);
    } catch (const store::SqlError& error) {
      fail(cause_of(error.what()));
    }
  }

  bool was_filling() const { return phase_ == QueryPhase::filling; }

 private:
  [[noreturn]] static void fail(const std::string& words) { throw store::SqlError(words); }

  static int authorize(void* self, int action, const char* first, const char* second,
                       const char* /*database*/, const char* /*view*/) {
    auto& query = *static_cast<Query*>(self);
    if (action == SQLITE_READ) query.tables_read_.insert(scenario::lower_case(first));
    if (action == SQLITE_FUNCTION) {
      return store::is_barred_function(second) ? SQLITE_DENY : SQLITE_OK;
    }
    const bool reads = action == SQLITE_SELECT || action == SQLITE_READ ||
                       action == SQLITE_RECURSIVE ||
                       (action == SQLITE_PRAGMA && is_among(reading_pragmas, first));
    query.tried_to_write_ = query.tried_to_write_ || !reads;
    return reads ? SQLITE_OK : SQLITE_DENY;
  }

  static int look_up(void* self) {
    auto& query = *static_cast<Query*>(self);
    query.result_.was_stopped = query.should_stop_(query.phase_);
    query.is_over_memory_ = !query.was_filling() && sqlite3_memory_used() > query.memory_ceiling_;
    return query.result_.was_stopped || query.is_over_memory_ ? 1 : 0;
  }

  void distrust_statements() {
    phase_ = QueryPhase::querying;
    memory_ceiling_ = sqlite3_memory_used() + (console_.limits_.mebibytes << 20);
    sqlite3_set_authorizer(handle_, authorize, this);
    sqlite3_limit(handle_, SQLITE_LIMIT_LENGTH, longest_value);
  }

  void trust_statements() {
    sqlite3_set_authorizer(handle_, nullptr, nullptr);
    sqlite3_limit(handle_, SQLITE_LIMIT_LENGTH, std::numeric_limits<int>::max());
  }

  std::string cause_of(const char* sqlite_words) const {
    if (tried_to_write_) return say("sql.read_only");
    if (is_over_memory_) return say("sql.memory", arg("limit", console_.limits_.mebibytes));
    const int code = sqlite3_errcode(handle_);
    if (code == SQLITE_TOOBIG) return say("sql.value_too_long", arg("limit", longest_value));
    // Which is also how SQLite reports a program of too many instructions.
    return code == SQLITE_NOMEM ? say("sql.too_complex") : sqlite_words;
  }

  store::Statement prepare(const std::string& sql) {
    distrust_statements();
    store::Statement only;
    bool has_one = false;
    for (const char* rest = sql.c_str(); *rest != '\0';) {
      const char* const start = rest;
      sqlite3_stmt* prepared = nullptr;
      if (sqlite3_prepare_v2(handle_, start, -1, &prepared, &rest) != SQLITE_OK) {
        fail_at(sql, start);
      }
      if (prepared == nullptr) continue;
      only = store::Statement(prepared);
      if (sqlite3_stmt_readonly(prepared) == 0) fail(say("sql.read_only"));
      if (std::exchange(has_one, true)) fail(say("sql.one_statement"));
      result_.columns.clear();
      for (int column = 0; column < only.columns(); ++column) {
        result_.columns.emplace_back(sqlite3_column_name(prepared, column));
      }
    }
    if (!has_one) fail(say("sql.empty"));
    return only;
  }

  [[noreturn]] void fail_at(const std::string& sql, const char* statement) const {
    const std::string cause = cause_of(sqlite3_errmsg(handle_));
    const int offset = sqlite3_error_offset(handle_);
    if (offset < 0 || sql.find('\n') == std::string::npos) fail(cause);
    const auto before =
        std::string_view(sql).substr(0, static_cast<std::size_t>(statement - sql.c_str() + offset));
    fail(
        say("sql.at_line", arg("line", std::ranges::count(before, '\n') + 1), arg("cause", cause)));
  }

  void fill_tables(analysis::Cursor cursor) {
    trust_statements();
    phase_ = QueryPhase::filling;
    store::Connection& database = *console_.database_;
    for (const auto& [name, follows_cursor] : filled_tables(scenario::Lab::messaging)) {
      if (!tables_read_.contains(std::string(name))) continue;
      result_.follows_cursor = result_.follows_cursor || follows_cursor;
      const auto [entry, is_new] = console_.filled_.try_emplace(name, cursor);
      if (!is_new && (!follows_cursor || entry->second == cursor)) continue;
      database.execute(("BEGIN; DELETE FROM " + std::string(name)).c_str());
      fill_table(database, name, console_.view_, cursor);
      database.execute("COMMIT");
      entry->second = cursor;
    }
  }

  void take_rows(store::Statement& statement) {
    while (statement.step()) {
      if (result_.rows.size() == console_.limits_.rows) {
        result_.has_more_rows = true;
        return;
      }
      std::vector<Cell>& row = result_.rows.emplace_back();
      for (int column = 0; column < statement.columns(); ++column) {
        row.push_back(shortened(statement.cell(column)));
      }
    }
  }

  SqlConsole& console_;
  sqlite3* handle_;
  const ShouldStop& should_stop_;
  QueryResult& result_;
  QueryPhase phase_ = QueryPhase::querying;
  std::set<std::string> tables_read_;
  std::int64_t memory_ceiling_ = 0;
  bool is_over_memory_ = false;
  bool tried_to_write_ = false;
};

SqlConsole::SqlConsole(const RunView& view, QueryLimits limits) : view_(view), limits_(limits) {}

QueryResult SqlConsole::query(const std::string& sql, analysis::Cursor cursor,
                              const ShouldStop& should_stop) {
  if (!database_) database_ = open_database();
  QueryResult result;
  bool is_half_filled = false;
  {
    Query query(*this, should_stop, result);
    try {
      query.run(sql, cursor);
    } catch (const store::SqlError& error) {
      result = {.was_stopped = result.was_stopped, .error = error.what()};
      is_half_filled = query.was_filling();
    }
  }
  if (is_half_filled) {
    database_.reset();
    filled_.clear();
  }
  return result;
}

}  // namespace acklab::exports
