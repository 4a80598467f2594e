#pragma once

#include <deque>
#include <map>
#include <optional>

#include "core/messaging/kafka/cluster.hpp"

namespace acklab::messaging::kafka {

// Who wrote a batch, for deduplication and fencing. No pid means no idempotence.
struct Stamp {
  Pid pid;
  Epoch epoch = 0;
  std::uint32_t sequence = 0;  // of the first record
  bool is_transactional = false;
};

enum class EntryKind : std::uint8_t { first_of_batch, rest_of_batch, commit_marker, abort_marker };

struct Entry {
  MessageId message;  // none for a marker
  CopyId copy;
  Instant time;
  Stamp stamp;
  Epoch leader_epoch = 0;
  EntryKind kind = EntryKind::first_of_batch;
  bool is_aborted = false;
};

struct Admission {
  std::optional<Problem> problem;
  std::optional<Offset> stored_until;  // set for a repeat: where the original ends
};

// One replica's records on disk, and what follows from them about each producer.
class Log {
 public:
  Log(Node& node, PlaceId place, const scenario::KafkaClusterSettings& settings);

  Offset start() const { return start_; }
  Offset end() const { return start_ + static_cast<Offset>(entries_.size()); }
  const Entry& at(Offset offset) const {
    return entries_[static_cast<std::size_t>(offset - start_)];
  }
  Position position_at(Offset offset) const;
  Position end_position() const { return position_at(end()); }
  // The offset at which the oldest open transaction starts, or the end.
  Offset first_unstable() const;
  // Where a log that has reached `position` stops agreeing with this one, if it does.
  std::optional<Offset> divergence(Position position) const;
  Offset first_at_or_after(Instant time) const;

  // The idempotent producer's rules, in the order that the leader applies them.
  Admission admit(const Stamp& stamp, std::uint32_t records) const;
  bool needs_marker(Pid pid, Epoch epoch) const;

  // `publisher` is none when the entry is copied from a leader.
  void append(Entry entry, NodeId publisher);
  void truncate(Offset new_end);
  void restart_at(Offset offset);

  // When the oldest segment will be past the retention limits.
  Instant next_expiry() const;
  void delete_expired_segments(Offset high_watermark);

 private:
  static constexpr std::size_t remembered_batches = 5;

  struct CachedBatch {
    std::uint32_t sequence = 0;
    std::uint32_t records = 0;
    Offset end = 0;
  };
  struct ProducerState {
    Epoch epoch = 0;
    Fifo<CachedBatch> batches;
    std::optional<Offset> open_transaction;
  };
  struct Segment {
    Offset base = 0;
    Instant first_time;
  };

  void track_producer(Offset offset);
  void abort_between(Offset first, Offset marker, Pid pid);
  Offset end_of_first_segment() const;
  void delete_up_to(Offset offset, Cause cause);
  void note(Event event, Offset offset, sim::Code detail = {}, NodeId peer = {});

  Node& node_;
  PlaceId place_;
  const scenario::KafkaClusterSettings& settings_;
  Offset start_ = 0;
  Epoch epoch_before_start_ = 0;
  std::deque<Entry> entries_;
  Fifo<Segment> segments_;
  std::map<Pid, ProducerState> producers_;
};

}  // namespace acklab::messaging::kafka
