#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/scenario/expectation.hpp"
#include "core/scenario/input.hpp"
#include "core/scenario/scenario.hpp"
#include "core/scenario/settings/origin.hpp"
#include "core/scenario/settings/presets.hpp"
#include "core/scenario/stop.hpp"

namespace acklab::scenario {

struct LoadOptions {
  std::vector<std::string> overrides;  // "key=value", as given to --set
  std::vector<SourceText> configs;     // Kafka .properties files, as given to --config
};

// A scenario, and what the file says about it that a run must not depend on.
struct Lane {
  std::string name;  // empty for the base
  Semantics semantics{};
  Scenario scenario;
  std::vector<SettingValue> settings;  // all that apply, in the table's order
  std::vector<Expectation> expectations;
  // For a lane that the file only implies: the one setting that makes it.
  std::optional<PresetValue> implied_by;

  const SettingValue* setting(std::string_view key) const;  // null if it does not apply
};

struct ScenarioFile {
  Lane base;
  std::vector<Lane> lanes;  // its lab's usual ones, if the file has none
  std::vector<std::string> warnings;
  // Why one of those is not among `lanes`: the file's settings rule it out.
  std::vector<std::string> lanes_left_out;
  std::vector<Location> fault_locations;  // by position in the plan
  bool has_own_lanes = false;
  std::vector<TalkStop> stops;  // in the file's order
};

// Throws BadInput.
ScenarioFile load(const SourceText& source, const LoadOptions& options = {});

}  // namespace acklab::scenario
