#pragma once

#include <cstdint>
#include <vector>

#include "core/sim/fault.hpp"
#include "core/sim/record.hpp"

namespace acklab::sim {

enum class Ending : std::uint8_t { idle, time_up, halted, out_of_events };

// A trace comes with its points.
enum class Keep : std::uint8_t { nothing, points, trace };

struct RunResult {
  Ending ending = Ending::idle;
  Instant end;  // of the last record
  std::uint64_t events = 0;
  std::uint64_t trace_hash = 0;
  std::vector<bool> fault_struck;  // by position in the plan

  // Empty unless the run was asked to keep them.
  std::vector<Record> trace;
  std::vector<ReachedPoint> points;
};

}  // namespace acklab::sim
