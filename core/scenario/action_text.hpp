#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/sim/time.hpp"

namespace acklab::scenario {

enum class ActionVerb : std::uint8_t { send, redrive, stop, start, add_partitions };

inline constexpr auto action_verbs =
    std::to_array<std::string_view>({"send", "redrive", "stop", "start", "add_partitions"});

// An [[action]] as a file states it.
struct PlannedAction {
  ActionVerb verb{};
  sim::Instant at;
  // The producer that sends or the group to redrive (empty: the first, and all), the instance or
  // group to stop or start, or the number of partitions.
  std::string object;
};

// An [[action]] table, ending in a newline.
std::string to_toml(const PlannedAction& action);

// "Send one more message at 2 s"
std::string describe(const PlannedAction& action);

}  // namespace acklab::scenario
