#pragma once

#include "core/batch/events.hpp"
#include "core/scenario/cast.hpp"
#include "core/sim/run_result.hpp"

namespace acklab::batch {

// Plays a batch scenario on SQLite, keeps its trace, and fills the pool. Throws BadInput for a
// user's SQL that cannot run.
sim::RunResult simulate(const scenario::Scenario& scenario, const scenario::Cast& cast,
                        sim::Observer& observer, Pool& pool);

}  // namespace acklab::batch
