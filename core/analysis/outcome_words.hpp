#pragma once

#include <string>
#include <vector>

#include "core/analysis/report.hpp"

namespace acklab::analysis {

// "Charged 800 for orders worth 600: 200 twice, 0 never.", "Kept its promise: no-loss."
std::vector<std::string> outcome_sentences(const scenario::Scenario& scenario, const Report& report,
                                           scenario::GroupId group);

}  // namespace acklab::analysis
