#pragma once

#include <set>
#include <string>

#include "core/analysis/run.hpp"

// What a run can come to: each verb at each site that it can strike, each kind of record, and each
// detail of one, which every error is.
namespace acklab::testing {

using Probes = std::set<std::string>;

Probes all_probes();
Probes probes_reached(const scenario::Scenario& scenario, const analysis::Run& run);

}  // namespace acklab::testing
