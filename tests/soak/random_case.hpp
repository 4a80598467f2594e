#pragma once

#include <cstdint>

#include "core/export/run_file/inputs.hpp"

namespace acklab::testing {

// Inputs that load, for any broker or lab: a random or a bundled scenario, with some settings
// pushed to their bounds, and with faults at points that its run reaches.
exports::RunInputs random_case(std::uint64_t seed);

scenario::Scenario scenario_of(const exports::RunInputs& inputs);

}  // namespace acklab::testing
