#pragma once

#include "core/lake/events.hpp"
#include "core/scenario/cast.hpp"
#include "core/sim/run_result.hpp"

namespace acklab::lake {

// Plays a lake scenario on Parquet files in memory, keeps its trace, and fills the pool.
sim::RunResult simulate(const scenario::Scenario& scenario, const scenario::Cast& cast,
                        sim::Observer& observer, Pool& pool);

}  // namespace acklab::lake
