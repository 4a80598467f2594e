#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/analysis/database/table_history.hpp"
#include "core/analysis/run.hpp"

// The business tables at any cursor, rebuilt from the row changes in the trace.
namespace acklab::analysis {

enum class TableKind : std::uint8_t {
  payments,
  latest,
  accounts,
  charges,    // the gateway's
  emails,     // likewise
  forwarded,  // what a broker took from a forwarding consumer
  processed_messages,
  orders,
  outbox,
};

inline constexpr std::size_t table_kinds = 9;

// What a column holds.
enum class Content : std::uint8_t { message, key, number, flag, position };

struct TableColumn {
  std::string_view name;
  Content content{};
};

// As in core/store. An upsert's `payments_by_id` goes by the name of `payments`.
struct TableSchema {
  std::string_view name;
  std::span<const TableColumn> columns;
  scenario::Role owner{};
};

const TableSchema& schema_of(TableKind kind);

struct BusinessTable {
  TableKind kind{};
  sim::ActorId owner;  // a consumer group or a producer
  TableHistory rows;
};

struct Database {
  std::vector<BusinessTable> tables;  // the consumers', then the producers'
};

// The run must have kept its trace.
Database fold_database(const scenario::Scenario& scenario, const Run& run);

using TableCell = std::variant<std::int64_t, std::string>;

TableCell cell_of(const messaging::Topology& topology, const TableRow& row, std::size_t position,
                  Content content);

}  // namespace acklab::analysis
