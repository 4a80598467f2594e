#pragma once

#include <cstdint>

#include "core/sim/record.hpp"

// The messaging lab's kinds of record. `subject` is the message throughout, and `node` is where it
// happened. A record about a consumer group names one of its nodes, as `node` or else as `peer`.
namespace acklab::messaging {

// One stored copy of a message, in a record's `item`. Replicating or moving a copy keeps its id.
using CopyId = sim::Id<struct CopyTag, std::uint32_t>;

enum class Event : std::uint8_t {
  // The producing application.
  message_taken_up = sim::first_lab_event,  // it fell due, or a relay read it from the outbox
  order_committed,                          // to the producer's own database
  resent,                                   // by the application; value: resends so far
  publish_settled,                          // detail: Settlement

  // Any client or server. detail: Problem; subject: none if it concerns no one message.
  problem,

  // Brokers. place: where; item: CopyId; value: the offset in a log, else the rank in a queue.
  copy_stored,       // peer: the publisher
  copy_replicated,   // to a follower
  copy_moved_in,     // from another place, after a copy_removed there
  copy_absorbed,     // a repeat that the broker recognised and did not store; no item
  copy_checked_out,  // unacked or invisible; peer: the consumer; value: microseconds, or 0
  copy_returned,     // to the queue; detail: Cause
  copy_removed,      // detail: Cause
  copy_aborted,      // with its transaction
  alarm_raised,      // place: a dead-letter queue; value: its depth

  // Kafka. place: a replica; the coordinator names a partition by its first replica.
  marker_stored,        // value: offset; detail: TransactionEnd
  watermark_advanced,   // value: the high watermark; only where there are followers
  leader_elected,       // place: the new leader; detail: Election; value: leader epoch
  partition_offline,    // no leader can be elected
  partition_added,      //
  isr_changed,          // value: a bit for each broker in sync, from bit 0
  group_moved,          // peer: a member; value: the next offset to read; detail: Move
  rebalance_started,    // peer: the member that caused it
  rebalance_completed,  // peer: a member; value: generation
  member_removed,       // peer: the member; detail: Cause
  partition_assigned,   //
  partition_revoked,    //
  transaction_ended,    // peer: the producer; detail: TransactionEnd

  // Consumers. item: CopyId, which a request with no broker also has.
  received,         // into the client's buffer
  discarded,        // from that buffer, unhandled; detail: Cause
  handler_started,  // value: earlier deliveries as the broker tells them, so 0 if not flagged
  handler_ended,    // detail: Outcome
  // A committed change to business state. place: the group's table; value: the amount that the
  // row holds now. A ledger gains a row; any other table changes the row of the message's key.
  // The gateway and brokers record it for a consumer, which is then `peer`.
  effect,
  // place: processed_messages; value: 1 for a claim that is not done yet, else 0.
  dedup_row_stored,
  dedup_row_updated,  // a claim is taken over or completed
  dedup_row_removed,

  // The gateway. peer: the caller.
  reply_replayed,

  // An operator.
  redrive_started,  // place: the dead-letter queue
  stop_requested,

  // A script. value: its line, or 0 for none.
  script_called,       // detail: ScriptCall; item: the call's number, from 1
  script_waits,        // for the database's write lock; peer: who holds it
  script_rolled_back,  // by a crash or a failure; value: the line that began the transaction
  script_failed,       // which ends the run; subject: none as an instance starts
};

enum class ScriptCall : std::uint8_t { read, write, begin, commit, rollback, charge, publish, ack };

enum class Settlement : std::uint8_t {
  confirmed,  // told that it is stored
  unchecked,  // sent with no confirmation asked for
  given_up,
};

// Why a copy, a delivery or a group member went.
enum class Cause : std::uint8_t {
  acked,
  auto_acked,
  nacked,
  rejected,        // RabbitMQ's four dead-letter reasons, from here
  expired,         //
  maxlen,          //
  delivery_limit,  // to here
  max_receive_count,
  redriven,
  retention,
  truncated,
  not_durable,
  visibility_timeout,
  consumer_timeout,
  connection_closed,
  session_timeout,
  poll_interval,
  left,
  crashed,
  rebalanced,
  rewound,
  commit_refused,
  relayed,      // from the outbox
  passed_over,  // by the relay
};

enum class Outcome : std::uint8_t {
  applied,
  skipped,  // it found a repeat and changed nothing
  refused,  // an overdraft
  failed,
  interrupted,  // by a crash, or by a refused ack before it began
};

enum class Move : std::uint8_t { committed, reset, expired };
enum class Election : std::uint8_t { in_sync, eligible, unclean };
enum class TransactionEnd : std::uint8_t { committed, aborted, fenced, timed_out };

enum class Problem : std::uint8_t {
  publish_timeout,
  ack_timeout,
  fetch_timeout,
  call_timeout,

  network_exception,
  request_timed_out,
  delivery_timeout,
  buffer_exhausted,
  not_leader_or_follower,
  not_enough_replicas,
  not_enough_replicas_after_append,
  out_of_order_sequence_number,
  invalid_producer_epoch,
  producer_fenced,
  unknown_member_id,
  illegal_generation,
  commit_failed,
  offset_out_of_range,
  no_offset_for_partition,
  log_truncation,

  publish_nacked,
  unroutable,
  no_route,
  channel_closed,
  precondition_failed,
  consumer_cancelled,

  internal_error,
  receipt_handle_expired,
  stale_delete_ignored,
  visibility_limit,

  http_500,
  idempotency_error,
  idempotency_key_in_use,
  idempotency_key_too_long,
  claim_held,
};

}  // namespace acklab::messaging
