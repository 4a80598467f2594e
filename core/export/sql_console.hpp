#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/export/run_file/report_rows.hpp"
#include "core/export/run_file/tables.hpp"

namespace acklab::exports {

struct QueryLimits {
  std::size_t rows = 1000;
  std::int64_t mebibytes = 256;
};

struct QueryResult {
  std::vector<std::string> columns;
  std::vector<std::vector<Cell>> rows;
  bool has_more_rows = false;
  bool follows_cursor = false;  // it read a table that does
  bool was_stopped = false;     // by the caller, who knows why
  std::string error;            // ready to show; empty if there is none
};

enum class QueryPhase : std::uint8_t { filling, querying };

// Asked many times a millisecond. Returning true ends the query.
using ShouldStop = std::function<bool(QueryPhase)>;

// Read-only SQL over a run, in a run file's schema, with the business tables at any cursor. The
// database is in memory, and a table is filled when a query first reads it. For one thread at a
// time.
class SqlConsole {
 public:
  // What the view refers to must outlive the console.
  explicit SqlConsole(const RunView& view, QueryLimits limits = {});

  QueryResult query(const std::string& sql, analysis::Cursor cursor, const ShouldStop& should_stop);

 private:
  class Query;

  RunView view_;
  QueryLimits limits_;
  std::optional<store::Connection> database_;
  std::map<std::string_view, analysis::Cursor> filled_;  // and at which cursor
};

}  // namespace acklab::exports
