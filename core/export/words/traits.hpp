#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/scenario/load.hpp"

namespace acklab::exports {

using Traits = std::vector<std::string>;

// What a lane's settings make it do: "retry", "ack last".
Traits traits_of(const scenario::Scenario& scenario);
// Those of each lane, with what sets it apart first. Lanes that would read alike name their
// settings.
std::vector<Traits> contrast(std::span<const scenario::Lane* const> lanes);

// The workload and the faults, for a scenario with no description that is true.
std::string built_story_of(const scenario::Scenario& base);

}  // namespace acklab::exports
