#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/run.hpp"
#include "core/analysis/timeline/history.hpp"
#include "core/analysis/timeline/trends.hpp"
#include "core/messaging/events.hpp"

// The state of a run at any cursor. The trace is folded once, and every change is kept.
namespace acklab::analysis {

// A packet that carries messages, or any packet that is lost.
struct Flight {
  sim::Site site{};
  sim::NodeId from;
  sim::NodeId to;
  MessageId message;  // the first that it carries
  std::uint32_t messages = 0;
  sim::Attempt attempt = 1;
  sim::PlaceId place;  // where that message was last stored before it left
  sim::Instant sent;
  sim::Instant ends = sim::never;  // when it arrives or is lost
  sim::RecordId lost_to;           // the fault, crash or cut
  bool lost = false;
};

// Is it part of a message's story, and so worth the time to watch it travel?
bool is_watched(const Flight& flight);

struct Checkout {
  sim::RecordId from;
  sim::RecordId until;
  sim::NodeId holder;
  sim::Instant deadline = sim::never;
};

struct StoredCopy {
  MessageId message;          // none for a transaction marker
  std::int64_t position = 0;  // its offset in a log
  bool repeat = false;        // the message had been stored before
  sim::RecordId aborted;
  std::vector<Checkout> checkouts;

  bool is_aborted(Cursor cursor) const { return aborted <= cursor; }
  const Checkout* checkout_at(Cursor cursor) const;
};

struct PlaceTimeline {
  Population<StoredCopy> copies;  // or the rows of a dedup table
  History<bool> exists{true};
  History<std::optional<std::int64_t>> high_watermark;

  // These describe a partition, and are kept at its first replica.
  History<sim::PlaceId> leader;       // none while it is offline
  History<std::int64_t> in_sync{-1};  // a bit for each broker
  std::map<scenario::GroupId, History<std::optional<std::int64_t>>> committed;
};

enum class Life : std::uint8_t { up, down, paused, stopped, not_started };

struct NodeTimeline {
  History<Life> life;
  History<sim::Instant> back_at;  // when its latest outage ends
  Population<MessageId> handling;
  Population<MessageId> buffered;
  Population<MessageId> unsettled;  // taken up to be published, and neither confirmed nor given up
  Population<sim::PlaceId> assigned;  // partitions, by their first replicas
};

struct Cut {
  sim::NodeId one;
  sim::NodeId other;
};

// An effect. It is alive for as long as it is a row of the table.
struct Row {
  MessageId message;
  Money amount = 0;
  std::optional<AnomalyKind> anomaly;
};

enum class MissKind : std::uint8_t { lost, skipped, refused };

// A message, or a delivery of one, that left no row.
struct Miss {
  MessageId message;
  MissKind kind{};
};

struct Tally {
  Money total = 0;
  Money overcharged = 0;
  Money undercharged = 0;  // by losses, until the last record adds all else that had no effect
  std::uint32_t lost = 0;
  std::uint32_t duplicates = 0;
  std::uint32_t order_breaks = 0;
  std::uint32_t redeliveries = 0;
  std::uint32_t stored_twice = 0;
};

struct GroupTimeline {
  Population<Row> rows;
  Population<Miss> misses;
  History<Tally> tally;
};

// How quickly a lab's waits are played.
struct Tempo {
  sim::Duration shortest_fold = sim::milliseconds(500);
  // A shorter wait takes up to this many seconds to watch, and half of that at `half_wait`.
  double longest_wait = 0.35;
  sim::Duration half_wait = sim::milliseconds(10);
};

// The data labs' work takes seconds, and is what there is to watch.
constexpr Tempo tempo_of(scenario::Lab lab) {
  return lab == scenario::Lab::messaging ? Tempo{}
                                         : Tempo{sim::seconds(5), 1.1, sim::milliseconds(250)};
}

// Refers to the run's trace, so the run must outlive it.
struct Timeline {
  std::span<const sim::Record> trace;
  Tempo tempo;
  Population<Flight> flights;
  std::vector<std::size_t> lost_flights;  // in the order that they were lost
  // The watched flights from one node to another, in the order that they left.
  std::map<std::pair<sim::NodeId, sim::NodeId>, std::vector<std::size_t>> wires;
  Population<Cut> cuts;
  std::vector<PlaceTimeline> places;
  std::vector<NodeTimeline> nodes;
  std::vector<GroupTimeline> groups;
  // By actor: its records that are worth a remark, such as a resend, a timeout or a redelivery.
  std::vector<std::vector<sim::RecordId>> remarks;
  // The instants at which something visible changes, ascending.
  std::vector<sim::Instant> beats;
  std::vector<Trends> trends;  // by group

  const sim::Record& operator[](sim::RecordId id) const { return trace[id.value]; }
  const PlaceTimeline& operator[](sim::PlaceId id) const { return places[id.value]; }
  const NodeTimeline& operator[](sim::NodeId id) const { return nodes[id.value]; }
  const GroupTimeline& operator[](scenario::GroupId id) const { return groups[id.value]; }

  Cursor cursor_at(sim::Instant instant) const;
  Cursor end() const { return Cursor::at(trace.size() - 1); }
  std::span<const sim::Record> records_at(sim::Instant instant) const;
  std::span<const std::size_t> flights_lost_by(Cursor cursor) const;
  std::span<const std::size_t> flights_between(sim::NodeId from, sim::NodeId to) const;
  std::span<const sim::RecordId> remarks_by(sim::ActorId actor, Cursor cursor) const;
};

// The run must have kept its trace.
Timeline fold_trace(const Run& run);

}  // namespace acklab::analysis
