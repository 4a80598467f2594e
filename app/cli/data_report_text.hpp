#pragma once

#include "app/cli/commands.hpp"
#include "app/cli/reported_run.hpp"

// The parts of a report that are the batch or lake lab's own.
namespace acklab::cli {

// A row for each figure, and a column for each lane.
std::string data_figures_text(const std::vector<LaneResult>& results);

// A batch job's table, and whether it is idempotent. Empty for the lake.
std::string batch_tables_text(const analysis::Run& run);

}  // namespace acklab::cli
