#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string_view>

#include "core/messaging/world.hpp"

namespace acklab::messaging::rabbitmq {

// Where a publish goes.
struct Route {
  std::string_view exchange;
  std::string_view routing_key;
  bool is_mandatory = false;

  friend auto operator<=>(const Route&, const Route&) = default;
};

// A producer that resends at once and without limit is refused by a full queue every round trip.
// Those tries are computed, not played: when there is room, it goes to whichever is next in its
// loop.
class RefusedPublishes {
 public:
  using Room = std::function<std::size_t(const Route&)>;
  using ResendAt = std::function<void(Instant)>;

  RefusedPublishes(World& world, Room room);

  bool is_full(const Route& route) const { return room_(route) == 0; }
  void add(const Route& route, ResendAt resend_at);
  // Whenever a queue may have room again.
  void review();

 private:
  // How far into a round trip it is now, counting from time zero.
  Duration phase() const;

  World& world_;
  Room room_;
  Duration round_trip_;
  std::map<Route, std::multimap<Duration, ResendAt>> loops_;  // by phase
  Timer on_their_way_;
};

}  // namespace acklab::messaging::rabbitmq
