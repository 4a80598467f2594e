#include "core/messaging/rabbitmq/refused_publishes.hpp"

#include <algorithm>

namespace acklab::messaging::rabbitmq {

RefusedPublishes::RefusedPublishes(World& world, Room room)
    : world_(world),
      room_(std::move(room)),
      round_trip_(world.scenario.latency.shortest + world.scenario.latency.longest) {}

Duration RefusedPublishes::phase() const {
  const Instant now = world_.simulation.now();
  return now - sim::last_tick({}, round_trip_, now);
}

void RefusedPublishes::add(const Route& route, ResendAt resend_at) {
  loops_[route].emplace(phase(), std::move(resend_at));
}

void RefusedPublishes::review() {
  if (on_their_way_.is_set()) return;
  std::optional<Instant> last_try;
  for (auto& [route, loops] : loops_) {
    for (std::size_t room = room_(route); room > 0 && !loops.empty(); --room) {
      auto next = loops.lower_bound(phase());
      if (next == loops.end()) next = loops.begin();
      const Instant when = sim::next_tick({next->first}, round_trip_, world_.simulation.now());
      last_try = std::max(last_try.value_or(when), when);
      loops.extract(next).mapped()(when);
    }
  }
  // The room is still there if one of them is lost on the way, or its sender has died.
  if (last_try) {
    on_their_way_ = world_.simulation.timer(
        *last_try + world_.scenario.latency.longest + Duration{1}, [this] { review(); });
  }
}

}  // namespace acklab::messaging::rabbitmq
