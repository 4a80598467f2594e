#pragma once

#include <optional>
#include <string_view>

#include "core/scenario/editing/toml_text.hpp"

namespace acklab::scenario {

// The table of the lane with that name. None for the base scenario, and if the file has no lanes.
std::optional<Place> find_lane(TomlText& text, std::string_view name);

// Gives a file that has no lanes those that it implies.
void write_out_lanes(TomlText& text);

}  // namespace acklab::scenario
