#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/scenario/scenario.hpp"

namespace acklab::scenario {

enum class Semantics : std::uint8_t { at_most_once, at_least_once, exactly_once, vendor_defaults };

// As a file spells them, in the order of each enum.
inline constexpr auto semantics_names = std::to_array<std::string_view>(
    {"at-most-once", "at-least-once", "exactly-once", "vendor-defaults"});
inline constexpr auto broker_names =
    std::to_array<std::string_view>({"kafka", "rabbitmq", "sqs", "none"});
inline constexpr auto promise_names = std::to_array<std::string_view>(
    {"no-loss", "no-duplicates", "order", "progress", "right-state"});

constexpr std::string_view name_of(Semantics semantics) {
  return semantics_names.at(static_cast<std::size_t>(semantics));
}
constexpr std::string_view name_of(BrokerKind broker) {
  return broker_names.at(static_cast<std::size_t>(broker));
}
constexpr std::string_view name_of(Promise promise) {
  return promise_names.at(static_cast<std::size_t>(promise));
}

struct PresetValue {
  std::string_view key;
  std::string_view value;
};

std::vector<PresetValue> preset_of(Semantics semantics, BrokerKind broker);

}  // namespace acklab::scenario
