#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace acklab::sim {

// Whole microseconds. Sums and products stop at `forever`, so they cannot overflow.
struct Duration {
  static constexpr std::int64_t longest = std::int64_t{1} << 61;

  std::int64_t micros = 0;

  friend constexpr auto operator<=>(Duration, Duration) = default;
  friend constexpr Duration operator+(Duration a, Duration b) {
    return {std::min(a.micros + b.micros, longest)};
  }
  friend constexpr Duration operator-(Duration a, Duration b) { return {a.micros - b.micros}; }
  friend constexpr Duration operator*(Duration span, std::int64_t times) {
    std::int64_t product = 0;
    const bool overflows = __builtin_mul_overflow(span.micros, times, &product);
    return {overflows ? longest : std::min(product, longest)};
  }
  friend constexpr Duration operator/(Duration span, std::int64_t parts) {
    return {span.micros / parts};
  }
};

inline constexpr Duration forever{Duration::longest};

constexpr Duration milliseconds(std::int64_t count) {
  return Duration{1000} * count;
}
constexpr Duration seconds(std::int64_t count) {
  return milliseconds(1000) * count;
}
constexpr Duration minutes(std::int64_t count) {
  return seconds(60) * count;
}

// A point on the simulated clock, which starts at zero.
struct Instant {
  Duration since_start;

  friend constexpr auto operator<=>(Instant, Instant) = default;
  friend constexpr Instant operator+(Instant at, Duration span) { return {at.since_start + span}; }
  friend constexpr Duration operator-(Instant a, Instant b) {
    return a.since_start - b.since_start;
  }
};

inline constexpr Instant never{forever};

// The first tick at or after `earliest` of a clock that has ticked every `period` since `origin`.
// This is how heartbeats and periodic checks are computed without being played.
constexpr Instant next_tick(Instant origin, Duration period, Instant earliest) {
  if (period == Duration{} || earliest == never) return earliest;
  return origin + period * (((earliest - origin).micros + period.micros - 1) / period.micros);
}

constexpr Instant last_tick(Instant origin, Duration period, Instant latest) {
  if (period == Duration{}) return latest;
  return origin + period * ((latest - origin).micros / period.micros);
}

struct DurationRange {
  Duration shortest;
  Duration longest;
};

}  // namespace acklab::sim
