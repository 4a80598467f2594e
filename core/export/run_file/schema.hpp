#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/scenario/lab.hpp"
#include "core/store/sqlite.hpp"

// What the writer and the reader of run files agree on. docs/run-files.md states the rules by
// which it may change.
namespace acklab::exports {

inline constexpr std::uint32_t application_id = 0x41636B4C;  // "AckL"
inline constexpr std::uint32_t run_file_format = 1;

// Creates every table and view.
std::string run_schema(scenario::Lab lab);

// The tables that a run is read back from. The others are there to be queried.
std::vector<std::string_view> checked_tables(scenario::Lab lab);

// Of every cell of the table, row by row.
std::int64_t checksum_of(store::Connection& database, std::string_view table);
// Fills `checksums` from the tables as they are now.
void write_checksums(store::Connection& database, scenario::Lab lab = scenario::Lab::messaging);

// In the order of messaging::PlaceKind and messaging::StateShape.
inline constexpr auto place_kind_names = std::to_array<std::string_view>(
    {"outbox", "log", "queue", "waiting", "dead_letters", "table", "dedup_table"});
inline constexpr auto state_names =
    std::to_array<std::string_view>({"ledger", "latest", "balance"});

}  // namespace acklab::exports
