#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/analysis/timeline/timeline.hpp"

namespace acklab::analysis {

// Where some lanes' sequences of effects, as their reports list them, first part.
struct Divergence {
  struct Lane {
    MessageId message;     // none if the lane has no more effects
    sim::RecordId record;  // that effect, or else the lane's last record
  };

  std::size_t position = 0;  // from 0
  sim::Instant time;         // by when two of the lanes have shown it
  std::vector<Lane> lanes;
};

// None if all have the same effects in the same order, whenever each happens.
std::optional<Divergence> first_differing_effect(std::span<const Timeline* const> lanes);

}  // namespace acklab::analysis
