#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "core/scenario/reading/document.hpp"

// "fault.2.chance=0.01", as given to --set, is the line `chance = 0.01` in the second [[fault]].
namespace acklab::scenario {

struct FaultOverride {
  std::size_t position = 0;  // from 0
  Entry entry;
};

// None if the assignment is to a setting.
std::optional<FaultOverride> fault_override(std::string_view assignment);

// The position after the last adds a fault.
void apply(FaultOverride change, std::vector<Table>& faults);

}  // namespace acklab::scenario
