#pragma once

#include <span>
#include <vector>

#include "core/analysis/parallel.hpp"
#include "core/analysis/run.hpp"
#include "core/analysis/sweep/request.hpp"
#include "core/analysis/sweep/tally.hpp"

namespace acklab::analysis::sweep {

// None of these changes a result.
struct SweepOptions {
  unsigned jobs = all_cores();
  store::Backend backend = store::Backend::memory;
  Watcher watch;  // called on the caller's thread only
};

// Runs each row under every seed. One that is stopped gives what a sweep of its first seeds would:
// counting whichever runs had ended would favour the short ones.
std::vector<Tally> sweep(std::span<const scenario::Scenario> rows, Seeds seeds,
                         const SweepOptions& options);

}  // namespace acklab::analysis::sweep
