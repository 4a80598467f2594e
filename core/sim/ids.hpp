#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace acklab::sim {

// A number that cannot be mixed up with another kind of number. By default it names nothing.
template <typename Tag, typename Number>
struct Id {
  static constexpr Number none = std::numeric_limits<Number>::max();

  Number value = none;

  static constexpr Id at(std::size_t index) { return {static_cast<Number>(index)}; }
  constexpr explicit operator bool() const { return value != none; }
  friend constexpr auto operator<=>(Id, Id) = default;
};

// What a record or a fault is about: a message, a date or a file. Counted from 1.
using Subject = Id<struct SubjectTag, std::uint32_t>;
// One process.
using NodeId = Id<struct NodeTag, std::uint16_t>;
// The nodes that run the same code under one name, such as a consumer group or the brokers.
using ActorId = Id<struct ActorTag, std::uint16_t>;
// Somewhere that things are kept: a partition's replica, a queue, a table.
using PlaceId = Id<struct PlaceTag, std::uint16_t>;
// A position in the trace.
using RecordId = Id<struct RecordTag, std::uint32_t>;

}  // namespace acklab::sim
