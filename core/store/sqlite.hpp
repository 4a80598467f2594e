#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace acklab::store {

// NULL, an integer, a real or text. A blob reads as text.
using Value = std::variant<std::monostate, std::int64_t, double, std::string_view>;

// The same, owning its text.
using Cell = std::variant<std::monostate, std::int64_t, double, std::string>;

Cell cell_from(const Value& value);
Value value_in(const Cell& cell);
std::string text_of(const Cell& cell);  // "NULL" for none

// Any failure of SQLite's, in its own words.
class SqlError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A prepared statement. Values are always bound, never spliced into its text.
class Statement {
 public:
  Statement() = default;
  explicit Statement(sqlite3_stmt* prepared) : statement_(prepared) {}

  // Returns how many rows changed.
  int run(std::initializer_list<Value> values = {});
  // The integers of every row, one row after another.
  std::vector<std::int64_t> query(std::initializer_list<Value> values = {});

  // Row by row. Bound text must outlive the last step, and a cell's lasts until the next.
  void bind(std::span<const Value> values);
  bool step();
  int columns() const;
  std::string_view column_name(int column) const;
  Value cell(int column) const;
  sqlite3_stmt* handle() const { return statement_.get(); }

 private:
  struct Finalize {
    void operator()(sqlite3_stmt* statement) const;
  };

  std::unique_ptr<sqlite3_stmt, Finalize> statement_;
};

enum class Access : std::uint8_t { read, write };

// A SQLite database, for one thread at a time. Any failure throws SqlError.
class Connection {
 public:
  // In memory.
  explicit Connection(const char* schema, const char* vfs = nullptr);
  // A file that exists.
  Connection(const std::string& path, Access access);

  void execute(const char* statements) const;
  Statement prepare(const char* sql) const;
  sqlite3* handle() const { return database_.get(); }

 private:
  struct Close {
    void operator()(sqlite3* database) const;
  };

  void open(const char* name, int flags, const char* vfs = nullptr);

  std::unique_ptr<sqlite3, Close> database_;
};

}  // namespace acklab::store
