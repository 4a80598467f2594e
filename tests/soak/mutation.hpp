#pragma once

#include <span>
#include <string>

#include "tests/core/analysis/random_scenario.hpp"

namespace acklab::testing {

// One of the samples with a few slips: bytes changed, dropped or repeated, a piece of another
// sample, or a token that parsers stumble on.
std::string mutated(std::span<const std::string> samples, Dice& dice);

}  // namespace acklab::testing
