#pragma once

#include <string>
#include <vector>

#include "app/cli/commands.hpp"

namespace acklab::cli {

// The title and faults of `heading`, a column for each result, and each one's verdict.
std::string report_text(const scenario::Scenario& heading, const std::vector<LaneResult>& results);

// The numbered plan and a blank line, or nothing if there are no faults.
std::string faults_text(const scenario::Scenario& scenario);

}  // namespace acklab::cli
