#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/analysis/report.hpp"
#include "core/messaging/topology.hpp"
#include "core/sim/run_result.hpp"
#include "core/store/backend.hpp"

namespace acklab::analysis {

struct BatchRun;
struct LakeRun;

struct Run {
  messaging::Topology topology;
  Report report;
  std::vector<sim::Record> trace;         // empty unless kept
  std::vector<sim::ReachedPoint> points;  // likewise
  // For its lab: what the records point into, and the state at any cursor. The trace is then kept.
  std::shared_ptr<const BatchRun> batch;
  std::shared_ptr<const LakeRun> lake;
  // With the trace: the variables of scripts, in order. A run file does not hold them.
  std::vector<messaging::ScriptNote> script_notes;
};

// Told now and then roughly how much is done, from 0 to 1. Returning false ends the run early.
using Watcher = std::function<bool(float)>;

// Simulates the scenario and checks what happened. A pure function, safe on any thread.
Run run(const scenario::Scenario& scenario, sim::Keep keep = sim::Keep::nothing,
        const Watcher& watch = {}, store::Backend backend = store::Backend::sqlite);

}  // namespace acklab::analysis
