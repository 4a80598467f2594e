#include "core/messaging/backoff.hpp"

namespace acklab::messaging {

using sim::Duration;

Duration exponential(Duration base, Duration cap, std::uint32_t retry) {
  return std::min(cap, base * (std::int64_t{1} << std::min(retry, 62U)));
}

Duration backoff_wait(const scenario::Backoff& backoff, std::uint32_t retry, sim::Luck luck) {
  const Duration cap = std::max(backoff.cap, backoff.base);
  const Duration ceiling = exponential(backoff.base, cap, retry);
  switch (backoff.jitter) {
    case scenario::Jitter::none:
      return ceiling;
    case scenario::Jitter::full:
      return luck.with(retry).between({}, ceiling);
    case scenario::Jitter::equal:
      return luck.with(retry).between(ceiling / 2, ceiling);
    case scenario::Jitter::decorrelated:
      break;
  }
  // The sequence soon forgets its start, so only its last stretch is worked through.
  constexpr std::uint32_t memory = 64;
  Duration wait = backoff.base;
  for (std::uint32_t earlier = retry - std::min(retry, memory); earlier <= retry; ++earlier) {
    wait = std::min(cap, luck.with(earlier).between(backoff.base, wait * 3));
  }
  return wait;
}

}  // namespace acklab::messaging
