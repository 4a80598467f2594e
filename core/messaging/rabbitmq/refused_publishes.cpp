#include "core/messaging/rabbitmq/refused_publishes.hpp"

#include <algorithm>

namespace acklab::messaging::rabbitmq {

RefusedPublishes::RefusedPublishes(World& world, Room room)
    : world_(world), room_(std::move(room)) {}

void RefusedPublishes::add(const Route& route, ResendAt resend_at) {
  loops_[route].push_back({world_.simulation.now(), std::move(resend_at)});
}

void RefusedPublishes::review() {
  if (on_their_way_.is_set()) return;
  const sim::DurationRange hop = world_.scenario.latency;
  const auto next_try = [&](const Loop& loop) {
    return sim::next_tick(loop.since, hop.shortest + hop.longest, world_.simulation.now());
  };
  std::optional<Instant> last_try;
  for (auto& [route, loops] : loops_) {
    for (std::size_t room = room_(route); room > 0 && !loops.empty(); --room) {
      const auto next = std::ranges::min_element(loops, {}, next_try);
      last_try = std::max(last_try.value_or(Instant{}), next_try(*next));
      next->resend_at(next_try(*next));
      loops.erase(next);
    }
  }
  // The room is still there if one of them is lost on the way, or its sender has died.
  if (last_try) {
    on_their_way_ =
        world_.simulation.timer(*last_try + hop.longest + Duration{1}, [this] { review(); });
  }
}

}  // namespace acklab::messaging::rabbitmq
