#pragma once

#include <vector>

#include "core/analysis/report.hpp"
#include "core/messaging/topology.hpp"
#include "core/sim/run_result.hpp"

namespace acklab::analysis {

struct Run {
  messaging::Topology topology;
  Report report;
  std::vector<sim::Record> trace;         // empty unless kept
  std::vector<sim::ReachedPoint> points;  // likewise
};

// Simulates the scenario and checks what happened. A pure function, safe on any thread.
Run run(const scenario::Scenario& scenario, sim::Keep keep = sim::Keep::nothing);

}  // namespace acklab::analysis
