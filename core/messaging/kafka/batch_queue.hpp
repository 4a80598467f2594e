#pragma once

#include <optional>

#include "core/messaging/kafka/protocol.hpp"
#include "core/messaging/publisher.hpp"

namespace acklab::messaging::kafka {

struct PendingRecord {
  MessageId message;
  Publisher::Done done;
};

struct Batch {
  Few<PendingRecord> records;
  Instant created;
  std::uint64_t ordinal = 0;
  std::uint32_t sends = 0;
  RequestId request;  // while in flight
  std::optional<std::uint32_t> sequence;
  bool was_first_when_sent = false;
  Instant retry_at;
  Epoch leader_epoch = 0;  // when last sent; a new leader ends the backoff
};

// A producer's unsettled batches for one partition, oldest first, and their sequence numbers.
class BatchQueue {
 public:
  // `all_waiting` counts the batches that are not in flight, over all of a producer's queues.
  BatchQueue(const scenario::KafkaProducerSettings& settings, std::size_t& all_waiting);

  bool is_empty() const { return batches_.empty(); }
  Batch& oldest() { return batches_.front(); }
  Batch* sent_in(RequestId request);

  void add(PendingRecord&& record, Instant now);
  // The batch whose turn it is, whether or not its time has come. A batch that awaits its retry
  // holds back all those behind it.
  Batch* next() { return waiting_ == 0 ? nullptr : first_waiting(); }
  Instant ready_at(const Batch& batch, Epoch leader_epoch) const;
  // Gives the batch its sequence number, if it has none yet.
  Stamp stamp(Batch& batch, Stamp producer);
  void note_sent(Batch& batch, RequestId request, Epoch leader_epoch);
  void await_retry(Batch& batch, Instant when);

  void remove(Batch& batch, Published outcome);
  // After a real gap: raises the epoch and numbers everything again from zero.
  void restart_sequences() { must_restart_ = true; }
  void number_from_zero();

 private:
  Batch* first_waiting();
  void note_waiting() {
    ++waiting_;
    ++all_waiting_;
  }
  void note_not_waiting() {
    --waiting_;
    --all_waiting_;
  }

  const scenario::KafkaProducerSettings& settings_;
  Fifo<Batch> batches_;
  std::size_t capacity_;     // of a batch, in records
  std::size_t waiting_ = 0;  // batches that are not in flight
  std::size_t& all_waiting_;
  std::uint64_t batches_made_ = 0;
  std::uint32_t next_sequence_ = 0;
  Epoch epoch_raises_ = 0;
  bool must_restart_ = false;
  bool has_unknown_gap_ = false;
};

}  // namespace acklab::messaging::kafka
