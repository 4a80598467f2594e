#pragma once

#include <cstdint>

namespace acklab::store {

// The memory twin answers as SQLite does, and so gives the same trace. It is for searches and
// sweeps, where opening a database would cost more than the run.
enum class Backend : std::uint8_t { sqlite, memory };

}  // namespace acklab::store
