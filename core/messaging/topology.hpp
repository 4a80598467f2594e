#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/scenario/cast.hpp"
#include "core/scenario/messages.hpp"

namespace acklab::messaging {

using scenario::GroupId;
using scenario::MessageId;
using sim::NodeId;
using sim::PlaceId;

enum class PlaceKind : std::uint8_t {
  outbox,
  log,  // one replica of a Kafka partition
  queue,
  waiting,  // a delay or retry queue
  dead_letters,
  table,  // business state: a table, the gateway's charges, or a forwarder's output
  dedup_table,
};

struct Place {
  PlaceKind kind{};
  std::string name;  // "orders", "payments"
  NodeId host;       // none for a table
  // The groups that it holds messages for, or the one that it belongs to.
  std::vector<GroupId> groups;

  // Logs only.
  std::uint32_t partition = 0;
  PlaceId first_replica;     // which leads at the start, and stands for the partition
  bool added_later = false;  // it exists from its `partition_added` record
};

enum class StateShape : std::uint8_t {
  ledger,   // a row for each effect
  latest,   // a row for each key, holding the message written last
  balance,  // a row for each key, holding a running sum
};

struct GroupLayout {
  sim::ActorId actor;
  StateShape shape{};
  PlaceId table;
  PlaceId dedup_table;            // none unless a handler keeps markers or claims
  std::vector<GroupId> upstream;  // the groups that forward to it
  std::vector<bool> expects;      // by message id: is that message meant for this group?
};

// What a run is made of. With the trace, it is all that checkers and pictures need.
struct Topology {
  scenario::Cast cast;
  scenario::Messages messages;
  scenario::Money opening_balance = 0;
  std::vector<Place> places;
  std::vector<GroupLayout> groups;

  const Place& operator[](PlaceId id) const { return places[id.value]; }
  const GroupLayout& operator[](GroupId id) const { return groups[id.value]; }

  // The batch and lake labs have a cast, and none of the rest.
  scenario::Lab lab() const { return lab_of(cast.parts.front().role); }

  // None unless the node is a consumer.
  GroupId group_of(NodeId node) const {
    if (!node) return {};
    const scenario::Part& part = cast.part_of(node);
    return part.role == scenario::Role::consumer ? GroupId{part.owner} : GroupId{};
  }

  std::vector<GroupId> groups_upstream_first() const;

  PlaceId add(Place place) {
    places.push_back(std::move(place));
    return PlaceId::at(places.size() - 1);
  }
};

}  // namespace acklab::messaging
