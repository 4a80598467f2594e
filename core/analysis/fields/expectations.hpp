#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/report.hpp"
#include "core/scenario/expectation.hpp"

namespace acklab::analysis {

// "total is 800, expected 600". None if it holds.
std::optional<std::string> mismatch_of(const scenario::Expectation& expectation,
                                       const Report& report);

// A line for each that does not hold: "file:12: total is 800, expected 600".
std::vector<std::string> unmet_expectations(const std::vector<scenario::Expectation>& expectations,
                                            const Report& report);

}  // namespace acklab::analysis
