#pragma once

#include "core/scenario/scenario.hpp"

namespace acklab::analysis {

// About how much work one run is, in messages' worth. It bounds reruns by a count, and not a clock.
inline std::uint64_t size_of_run(const scenario::Scenario& scenario) {
  constexpr std::uint64_t for_an_order = 12;
  constexpr std::uint64_t for_a_row = 2;
  if (scenario.lab == scenario::Lab::messaging) return scenario.workload.size();
  return scenario.lab == scenario::Lab::batch
             ? for_an_order * scenario.batch.orders->rows.size()
             : for_a_row * static_cast<std::uint64_t>(scenario.lake.all_rows());
}

}  // namespace acklab::analysis
