#pragma once

#include <vector>

#include "core/scenario/expectation.hpp"
#include "core/scenario/reading/document.hpp"

namespace acklab::scenario {

// The entries of an [expect] table.
std::vector<Expectation> read_expectations(const Table& table, const Scenario& scenario);

}  // namespace acklab::scenario
