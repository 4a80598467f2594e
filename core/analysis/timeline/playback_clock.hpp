#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <vector>

#include "core/analysis/timeline/timeline.hpp"

namespace acklab::analysis {

// How long someone has watched, at normal speed.
using PlayTime = std::chrono::duration<double>;

// The workload's own rhythm needs no explaining.
inline constexpr sim::Duration shortest_fold_between_messages = sim::seconds(5);

// A long stretch in which nothing happens in any lane.
struct Fold {
  sim::Instant from;
  sim::Instant until;
  PlayTime middle{};
  // What everyone was waiting for: the record that best explains the stretch's end, if any does.
  std::size_t lane = 0;
  sim::RecordId ended_by;
};

// One clock for all lanes. It runs slowly while a packet travels and quickly while nothing moves.
class PlaybackClock {
 public:
  explicit PlaybackClock(std::span<const Timeline* const> lanes);

  PlayTime length() const { return positions_.back(); }
  sim::Instant end() const { return beats_.back(); }

  // Both are monotonic, clamp to the run, and are exact inverses on beats.
  sim::Instant instant_at(PlayTime position) const;
  PlayTime position_of(sim::Instant instant) const;

  // The nearest instant at which something changes in some lane, or else that end of the run.
  sim::Instant beat_after(sim::Instant instant) const;
  sim::Instant beat_before(sim::Instant instant) const;

  std::span<const Fold> folds() const { return folds_; }
  const Fold* fold_at(sim::Instant instant) const;

 private:
  std::vector<sim::Instant> beats_;
  std::vector<PlayTime> positions_;  // of each beat
  std::vector<Fold> folds_;
};

}  // namespace acklab::analysis
