#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/sim/time.hpp"

namespace acklab::scenario {

// "250ms", "1.5 s", "1h30m" or "0". Anything too long to hold is `forever`.
std::optional<sim::Duration> parse_duration(std::string_view text);

// ISO 8601, as Kafka's `by_duration` takes it: "PT1H30M", "P2D".
std::optional<sim::Duration> parse_iso_duration(std::string_view text);

// Rounded, for people: "30.2 s", "1 h 30 min".
std::string format_duration(sim::Duration span);

// Exact, for a file: "30200ms", "forever".
std::string spell_duration(sim::Duration span);

}  // namespace acklab::scenario
