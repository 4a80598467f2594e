#pragma once

#include <cstdint>

#include "core/sim/time.hpp"

// What a scenario may ask for. docs/scenarios.md states the same figures.
namespace acklab::scenario::limits {

inline constexpr std::int64_t format = 1;
inline constexpr std::int64_t file_mebibytes = 4;
inline constexpr std::int64_t file_bytes = file_mebibytes << 20;
inline constexpr std::int64_t script_bytes = 64'000;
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
inline constexpr std::int64_t name_length = 249;  // Kafka's limit for a topic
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

}  // namespace acklab::scenario::limits
