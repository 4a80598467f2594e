#pragma once

#include <string>
#include <vector>

#include "core/analysis/report.hpp"
#include "core/scenario/expectation.hpp"

namespace acklab::cli {

// A line for each that does not hold: "file:12: total is 800, expected 600".
std::vector<std::string> unmet_expectations(const std::vector<scenario::Expectation>& expectations,
                                            const analysis::Report& report);

}  // namespace acklab::cli
