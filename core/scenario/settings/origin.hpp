#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/scenario/input.hpp"

namespace acklab::scenario {

// Later wins.
enum class Layer : std::uint8_t {
  built_in,
  preset,
  config,
  file,
  lane,
  command_line,
  action,   // a `start` action's own settings
  derived,  // by a rule, from other settings
};

constexpr std::string_view name_of(Layer layer) {
  constexpr auto names = std::to_array<std::string_view>(
      {"default", "preset", "config", "file", "lane", "command-line", "action", "derived"});
  return names.at(static_cast<std::size_t>(layer));
}

struct Origin {
  Layer layer{};
  Location where;    // of a value that someone wrote
  std::string note;  // the preset's name, or the reason for a derived value
};

struct SettingValue {
  std::string key;  // as --set takes it: "consumer.billing.handler"
  std::string value;
  Origin origin;
};

}  // namespace acklab::scenario
