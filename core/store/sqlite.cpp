#include "core/store/sqlite.hpp"

#include <stdexcept>

#include <sqlite3.h>

namespace acklab::store {
namespace {

void check(int status, sqlite3* database) {
  if (status != SQLITE_OK) throw std::runtime_error(sqlite3_errmsg(database));
}

}  // namespace

void Statement::Finalize::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

void Statement::bind(std::initializer_list<Value> values) {
  sqlite3_stmt* statement = statement_.get();
  int position = 0;
  for (const Value& value : values) {
    ++position;
    const auto* text = std::get_if<std::string_view>(&value);
    check(text != nullptr ? sqlite3_bind_text64(statement, position, text->data(), text->size(),
                                                SQLITE_STATIC, SQLITE_UTF8)
                          : sqlite3_bind_int64(statement, position, std::get<std::int64_t>(value)),
          sqlite3_db_handle(statement));
  }
}

bool Statement::step() {
  if (sqlite3_step(statement_.get()) == SQLITE_ROW) return true;
  check(sqlite3_reset(statement_.get()), sqlite3_db_handle(statement_.get()));
  return false;
}

int Statement::run(std::initializer_list<Value> values) {
  bind(values);
  while (step()) {
  }
  return sqlite3_changes(sqlite3_db_handle(statement_.get()));
}

std::vector<std::int64_t> Statement::query(std::initializer_list<Value> values) {
  bind(values);
  std::vector<std::int64_t> cells;
  while (step()) {
    for (int column = 0; column < sqlite3_column_count(statement_.get()); ++column) {
      cells.push_back(sqlite3_column_int64(statement_.get(), column));
    }
  }
  return cells;
}

void Connection::Close::operator()(sqlite3* database) const {
  sqlite3_close_v2(database);
}

Connection::Connection(const char* schema) {
  sqlite3* database = nullptr;
  const int status =
      sqlite3_open_v2(":memory:", &database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  database_.reset(database);
  check(status, database);
  check(sqlite3_exec(database, schema, nullptr, nullptr, nullptr), database);
}

Statement Connection::prepare(const char* sql) {
  sqlite3_stmt* prepared = nullptr;
  check(sqlite3_prepare_v2(database_.get(), sql, -1, &prepared, nullptr), database_.get());
  Statement statement;
  statement.statement_.reset(prepared);
  return statement;
}

}  // namespace acklab::store
