#pragma once

#include "core/batch/events.hpp"
#include "core/scenario/scenario.hpp"

namespace acklab::batch {

// Runs the job on all the orders, and then again a day later; if it reads the clock, a year later
// too. Throws BadInput if the user's SQL cannot run even once.
Rerun try_twice(const scenario::Scenario& scenario, Pool& pool);

}  // namespace acklab::batch
