#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string_view>
#include <variant>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace acklab::store {

using Value = std::variant<std::int64_t, std::string_view>;

// A prepared statement. Values are always bound, never spliced into its text.
class Statement {
 public:
  // Returns how many rows changed.
  int run(std::initializer_list<Value> values = {});
  // The integers of every row, one row after another.
  std::vector<std::int64_t> query(std::initializer_list<Value> values = {});

 private:
  friend class Connection;
  struct Finalize {
    void operator()(sqlite3_stmt* statement) const;
  };

  void bind(std::initializer_list<Value> values);
  bool step();

  std::unique_ptr<sqlite3_stmt, Finalize> statement_;
};

// A SQLite database in memory. Any failure throws std::runtime_error.
class Connection {
 public:
  explicit Connection(const char* schema);

  Statement prepare(const char* sql);

 private:
  struct Close {
    void operator()(sqlite3* database) const;
  };

  std::unique_ptr<sqlite3, Close> database_;
};

}  // namespace acklab::store
