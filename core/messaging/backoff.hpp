#pragma once

#include "core/scenario/scenario.hpp"
#include "core/sim/luck.hpp"

namespace acklab::messaging {

// base * 2^retry, at most `cap`. Retries count from 0.
sim::Duration exponential(sim::Duration base, sim::Duration cap, std::uint32_t retry);

// `luck` must be the same for all retries of one message, since each wait may build on the last.
sim::Duration backoff_wait(const scenario::Backoff& backoff, std::uint32_t retry, sim::Luck luck);

}  // namespace acklab::messaging
