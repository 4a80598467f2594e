#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "core/sim/ids.hpp"
#include "core/sim/time.hpp"

namespace acklab::scenario {

enum class StopAt : std::uint8_t { time, fault, first_anomaly, end };

// Where a presentation of the scenario waits, and what it says there. No run depends on it.
struct TalkStop {
  StopAt at = StopAt::time;
  sim::Instant time;      // if it is at a time
  std::size_t fault = 0;  // by position in the plan, if it is at a fault
  std::string caption;
  bool reveals = false;  // the results, from here on

  // What it singles out.
  std::optional<std::size_t> lane;  // among ScenarioFile::lanes
  sim::Subject subject;             // a message, or in the batch lab a date
};

inline constexpr std::int64_t most_stops = 100;
inline constexpr std::int64_t longest_caption = 300;  // characters; more would not fit a screen

}  // namespace acklab::scenario
