#pragma once

#include "core/analysis/run.hpp"
#include "core/export/run_file/source_file.hpp"

// What the records of the batch and lake labs point into, as tables of a run file.
namespace acklab::exports {

// Does nothing for messaging.
void write_pool(store::Connection& database, const analysis::Run& run);

// Reads the pool, and judges the run's trace with it. Refuses a file where the two do not fit.
void read_pool_and_judge(SourceFile& file, const scenario::Scenario& scenario, analysis::Run& run);

}  // namespace acklab::exports
