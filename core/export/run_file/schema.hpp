#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/store/sqlite.hpp"

// What the writer and the reader of run files agree on. docs/run-files.md states the rules by
// which it may change.
namespace acklab::exports {

inline constexpr std::uint32_t application_id = 0x41636B4C;  // "AckL"
inline constexpr std::uint32_t run_file_format = 1;
inline constexpr std::string_view messaging_lab = "messaging";

// Creates every table and view.
const char* run_schema();

// The tables that a run is read back from. The others are there to be queried.
inline constexpr auto checked_tables = std::to_array<std::string_view>(
    {"inputs", "actors", "nodes", "places", "consumers", "messages", "outcomes", "kinds", "records",
     "fault_points", "report", "anomalies"});

// Of every cell of the table, row by row.
std::int64_t checksum_of(store::Connection& database, std::string_view table);
// Fills `checksums` from the tables as they are now.
void write_checksums(store::Connection& database);

// In the order of scenario::Role, messaging::PlaceKind and messaging::StateShape.
inline constexpr auto role_names = std::to_array<std::string_view>(
    {"producer", "relay", "broker", "controller", "consumer", "gateway"});
inline constexpr auto place_kind_names = std::to_array<std::string_view>(
    {"outbox", "log", "queue", "waiting", "dead_letters", "table", "dedup_table"});
inline constexpr auto state_names =
    std::to_array<std::string_view>({"ledger", "latest", "balance"});

}  // namespace acklab::exports
