#include "core/store/sqlite.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

namespace acklab::store {
namespace {

void check(int status, sqlite3* database) {
  if (status != SQLITE_OK) throw SqlError(sqlite3_errmsg(database));
}

int bind_one(sqlite3_stmt* statement, int position, const Value& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) {
    return sqlite3_bind_int64(statement, position, *integer);
  }
  if (const auto* text = std::get_if<std::string_view>(&value)) {
    // An empty view may have no address, which SQLite would take for NULL.
    return sqlite3_bind_text64(statement, position, text->empty() ? "" : text->data(), text->size(),
                               SQLITE_STATIC, SQLITE_UTF8);
  }
  const auto* real = std::get_if<double>(&value);
  return real != nullptr ? sqlite3_bind_double(statement, position, *real)
                         : sqlite3_bind_null(statement, position);
}

}  // namespace

Cell cell_from(const Value& value) {
  if (const auto* text = std::get_if<std::string_view>(&value)) return std::string(*text);
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return *integer;
  const auto* real = std::get_if<double>(&value);
  return real == nullptr ? Cell{} : *real;
}

Value value_in(const Cell& cell) {
  return std::visit([](const auto& held) { return Value(held); }, cell);
}

std::string text_of(const Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) return *text;
  if (const auto* integer = std::get_if<std::int64_t>(&cell)) return std::to_string(*integer);
  const auto* real = std::get_if<double>(&cell);
  return real == nullptr ? "NULL" : fmt::format("{:.15g}", *real);
}

void Statement::Finalize::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

void Statement::bind(std::span<const Value> values) {
  sqlite3_stmt* statement = statement_.get();
  int position = 0;
  for (const Value& value : values) {
    check(bind_one(statement, ++position, value), sqlite3_db_handle(statement));
  }
}

bool Statement::step() {
  if (sqlite3_step(statement_.get()) == SQLITE_ROW) return true;
  check(sqlite3_reset(statement_.get()), sqlite3_db_handle(statement_.get()));
  return false;
}

int Statement::columns() const {
  return sqlite3_column_count(statement_.get());
}

std::string_view Statement::column_name(int column) const {
  return sqlite3_column_name(statement_.get(), column);
}

Value Statement::cell(int column) const {
  sqlite3_stmt* statement = statement_.get();
  switch (sqlite3_column_type(statement, column)) {
    case SQLITE_NULL:
      return {};
    case SQLITE_INTEGER:
      return std::int64_t{sqlite3_column_int64(statement, column)};
    case SQLITE_FLOAT:
      return sqlite3_column_double(statement, column);
    default:
      const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
      return std::string_view(bytes,
                              static_cast<std::size_t>(sqlite3_column_bytes(statement, column)));
  }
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
    for (int column = 0; column < columns(); ++column) {
      cells.push_back(sqlite3_column_int64(statement_.get(), column));
    }
  }
  return cells;
}

void Connection::Close::operator()(sqlite3* database) const {
  sqlite3_close_v2(database);
}

Connection::Connection(const char* schema, const char* vfs) {
  open(":memory:", SQLITE_OPEN_READWRITE, vfs);
  execute(schema);
}

Connection::Connection(const std::string& path, Access access) {
  // Bare, a file named "file:a" or ":memory:" would mean something else to SQLite.
  const std::string name = path.starts_with('/') ? path : "./" + path;
  open(name.c_str(), access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE);
}

void Connection::open(const char* name, int flags, const char* vfs) {
  sqlite3* database = nullptr;
  const int status = sqlite3_open_v2(name, &database, flags | SQLITE_OPEN_NOMUTEX, vfs);
  database_.reset(database);
  check(status, database);
}

void Connection::execute(const char* statements) const {
  check(sqlite3_exec(handle(), statements, nullptr, nullptr, nullptr), handle());
}

Statement Connection::prepare(const char* sql) const {
  sqlite3_stmt* prepared = nullptr;
  check(sqlite3_prepare_v2(handle(), sql, -1, &prepared, nullptr), handle());
  return Statement(prepared);
}

}  // namespace acklab::store
