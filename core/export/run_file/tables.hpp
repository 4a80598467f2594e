#pragma once

#include <span>
#include <string_view>

#include "core/analysis/database/database.hpp"
#include "core/export/run_file/inputs.hpp"
#include "core/store/sqlite.hpp"

// Filling the tables of the schema, for a run file and for the SQL console alike.
namespace acklab::exports {

// A run that kept its trace, and what it was made from.
struct RunView {
  const RunInputs& inputs;
  const scenario::Lane& lane;
  const analysis::Run& run;
  const analysis::Database& database;
};

struct TableName {
  std::string_view name;
  bool follows_cursor = false;
};

// All but `checksums`, and those of a data lab's pool.
std::vector<TableName> filled_tables(scenario::Lab lab);

// The table is one of those, and is empty.
void fill_table(store::Connection& database, std::string_view table, const RunView& view,
                analysis::Cursor cursor);

// "orders-0@broker-1" for a replica, "billing.payments" for a table of one consumer among several,
// and else its name.
std::string place_label(const messaging::Topology& topology, sim::PlaceId id);

}  // namespace acklab::exports
