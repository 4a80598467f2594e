#pragma once

#include <cstdint>

#include "core/sim/time.hpp"

// What a scenario may ask for. A test holds docs/limits.md to these figures.
namespace acklab::scenario::limits {

inline constexpr std::int64_t format = 1;
inline constexpr std::int64_t file_mebibytes = 4;
inline constexpr std::int64_t file_bytes = file_mebibytes << 20;
inline constexpr std::int64_t nesting = 32;    // of brackets, and of the parts of a dotted key
inline constexpr std::int64_t dots = 100'000;  // outside strings and comments
inline constexpr std::int64_t key_bytes = 1000;
inline constexpr std::int64_t script_bytes = 64'000;  // of Lua, and of a job's SQL
inline constexpr std::int64_t properties = 1000;
inline constexpr std::int64_t csv_columns = 64;
inline constexpr std::int64_t csv_lines = 300'000;
inline constexpr std::int64_t messages = 10'000'000;
// Every message could have 900 effects before a sum of these left 64 bits.
inline constexpr std::int64_t amount = 1'000'000'000;
inline constexpr std::int64_t lanes = 6;
inline constexpr std::int64_t entries = 16;  // of [[producer]], and of [[consumer]]
inline constexpr std::int64_t instances = 200;
inline constexpr std::int64_t nodes = 256;
inline constexpr std::int64_t workers = 1000;
inline constexpr std::int64_t brokers = 16;  // the in-sync set is a bit mask
inline constexpr std::int64_t partitions = 1000;
inline constexpr std::int64_t replicas = 20'000;  // of all partitions of all topics
inline constexpr std::int64_t actions = 1000;
inline constexpr std::int64_t faults = 10'000;
inline constexpr std::int64_t attempts = 10'000;  // that one fault lists
inline constexpr std::int64_t phases = 10'000;
inline constexpr std::int64_t name_length = 249;  // Kafka's limit for a topic
// These two leave room in a row of the tables that users' SQL works on.
inline constexpr std::int64_t message_key_bytes = 500;
inline constexpr std::int64_t order_bytes = 20'000;  // of its text, and of the columns' names
inline constexpr std::int64_t orders = 100'000;
inline constexpr std::int64_t quantity = 1'000'000;
// Of all orders together, so that a table can hold each many thousand times over.
inline constexpr std::int64_t revenue = 100'000'000'000'000;
inline constexpr std::int64_t dates = 3660;  // of the orders, a run, a schedule or a backfill
inline constexpr std::int64_t runs = 1000;   // of [[run]], and of [[read]]
inline constexpr std::int64_t retries = 100;
inline constexpr std::int64_t lake_rows = 1'000'000;
inline constexpr std::int64_t lake_files = 5000;  // and row groups
inline constexpr sim::Duration time = sim::minutes(std::int64_t{3650} * 24 * 60);

// What ends a run that would not end.
inline constexpr std::uint64_t events = 300'000;
inline constexpr std::uint64_t more_events_per_message = 100;  // and consumer group, and replica
inline constexpr std::uint64_t batch_events = 500'000;
inline constexpr std::uint64_t lake_events = 200'000;

}  // namespace acklab::scenario::limits
