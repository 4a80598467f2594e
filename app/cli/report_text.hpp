#pragma once

#include <string>
#include <vector>

#include "app/cli/input.hpp"
#include "app/cli/reported_run.hpp"

namespace acklab::cli {

// The title and the plan, a column for each result, any details, and each one's verdict.
std::string report_text(const Input& input, const std::vector<LaneResult>& results,
                        const std::string& details = {});

// The faults and then the actions, each as `faults_text` has them.
std::string plan_text(const Input& input);

// Numbered, and then a blank line; or nothing if there are none.
std::string faults_text(const scenario::Scenario& scenario);

}  // namespace acklab::cli
