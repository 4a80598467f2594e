#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/analysis/timeline/playback_clock.hpp"

namespace acklab::analysis {

// A moment worth jumping to: a fault that struck, what an operator did, or harm that was done.
struct Marker {
  sim::Instant time;
  PlayTime position{};
  std::size_t lane = 0;
  sim::RecordId record;
  std::optional<AnomalyKind> anomaly;  // none for a fault or an action
  MessageId message;
};

// In order of time. What happens in several lanes at nearly one moment is marked once.
std::vector<Marker> find_markers(std::span<const Run* const> lanes, const PlaybackClock& clock);

}  // namespace acklab::analysis
