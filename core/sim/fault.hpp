#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/sim/ids.hpp"
#include "core/sim/site.hpp"
#include "core/sim/time.hpp"

namespace acklab::sim {

enum class Verb : std::uint8_t { drop, delay, duplicate, fail, crash, pause, cut };

// Which time a subject reaches a site, from 1, counted across restarts and an actor's nodes.
using Attempt = std::uint32_t;

struct Chance {
  static constexpr std::uint32_t certain = 1'000'000'000;
  std::uint32_t parts = 0;  // out of `certain`
};

// One line of a fault plan. It strikes wherever all that it states is true.
//
// Without a site it strikes nodes or a link at `at`. With a site, `at` means the first time that
// the site is reached from then on.
struct Fault {
  Verb verb = Verb::drop;
  std::optional<Site> site;
  // A node, an actor or a role. Empty means anyone. A name that this run lacks never strikes.
  std::string target;
  std::string other_end;  // of a cut

  Subject subject;
  std::vector<Attempt> attempts;  // `attempt`, or `nth` for a bare packet; empty means every one
  std::optional<Instant> at;
  std::optional<Chance> chance;
  Instant from;
  Instant until = never;  // exclusive

  Duration duration;  // `by`, `down` or `for`
};

struct FaultPoint {
  ActorId actor;
  Site site = Site::publish;
  Subject subject;  // none for a bare packet
  Attempt attempt = 1;

  friend constexpr auto operator<=>(const FaultPoint&, const FaultPoint&) = default;
};

// A point that a run passed, where a fault could have struck.
struct ReachedPoint {
  FaultPoint point;
  NodeId node;
  Instant time;
  RecordId next_record;      // for a packet, at or just before its `packet_sent` records
  bool rides_along = false;  // in the same batch as the point before it
};

}  // namespace acklab::sim
