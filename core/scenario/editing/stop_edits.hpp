#pragma once

#include <cstddef>
#include <string_view>

#include "core/scenario/editing/toml_text.hpp"

// Stops name faults and lanes, so they follow when those are removed or renamed.
namespace acklab::scenario {

// Erases that [[fault]]. A stop at it goes too, and one at a later fault stays at that fault.
void erase_fault(TomlText& text, std::size_t position);
// Erases that [[lane]]. A stop that singled it out stays, and singles out none.
void erase_lane(TomlText& text, std::size_t position);
void rename_lane_in_stops(TomlText& text, std::string_view lane, std::string_view name);

}  // namespace acklab::scenario
