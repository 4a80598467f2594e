#include "core/messaging/kafka/batch_queue.hpp"

#include <algorithm>

namespace acklab::messaging::kafka {
namespace {

// The broker remembers this many batches, so a retry must never fall further behind.
constexpr std::uint64_t deduplication_window = 5;

bool is_in_flight(const Batch& batch) {
  return static_cast<bool>(batch.request);
}

}  // namespace

BatchQueue::BatchQueue(const scenario::KafkaProducerSettings& settings, std::size_t& all_waiting)
    : settings_(settings),
      capacity_(static_cast<std::size_t>(
          std::max<std::int64_t>(1, settings.batch_size / scenario::message_bytes))),
      all_waiting_(all_waiting) {}

Batch* BatchQueue::sent_in(RequestId request) {
  const auto found = std::ranges::find(batches_, request, &Batch::request);
  return found == batches_.end() ? nullptr : &*found;
}

void BatchQueue::add(PendingRecord&& record, Instant now) {
  if (batches_.empty() || batches_.back().sends > 0 ||
      batches_.back().records.size() >= capacity_) {
    Batch& batch = batches_.emplace_back();
    batch.created = now;
    batch.ordinal = batches_made_++;
    note_waiting();
  }
  batches_.back().records.push_back(std::move(record));
}

Batch* BatchQueue::first_waiting() {
  const bool is_only_the_last = waiting_ == 1 && !is_in_flight(batches_.back());
  const auto found =
      is_only_the_last ? batches_.end() - 1 : std::ranges::find_if_not(batches_, is_in_flight);
  if (!settings_.enable_idempotence) return &*found;
  if (must_restart_ && std::ranges::any_of(batches_, is_in_flight)) return nullptr;
  // Retries go out lowest first, one at a time.
  const bool may_go = found->sends > 0
                          ? found == batches_.begin()
                          : found->ordinal - batches_.front().ordinal < deduplication_window;
  return may_go ? &*found : nullptr;
}

Instant BatchQueue::ready_at(const Batch& batch, Epoch leader_epoch) const {
  if (batch.sends > 0) return batch.leader_epoch == leader_epoch ? batch.retry_at : Instant{};
  return batch.records.size() >= capacity_ ? Instant{} : batch.created + settings_.linger;
}

Stamp BatchQueue::stamp(Batch& batch, Stamp producer) {
  if (!producer.pid) return producer;
  batch.was_first_when_sent = &batch == &batches_.front();
  const bool is_past_a_gap = has_unknown_gap_ && batch.was_first_when_sent && !batch.sequence;
  if ((must_restart_ || is_past_a_gap) && !producer.is_transactional) {
    ++epoch_raises_;
    number_from_zero();
  }
  if (!batch.sequence) {
    batch.sequence = next_sequence_;
    next_sequence_ += static_cast<std::uint32_t>(batch.records.size());
  }
  producer.epoch += epoch_raises_;
  producer.sequence = *batch.sequence;
  return producer;
}

void BatchQueue::note_sent(Batch& batch, RequestId request, Epoch leader_epoch) {
  ++batch.sends;
  batch.request = request;
  batch.leader_epoch = leader_epoch;
  note_not_waiting();
}

void BatchQueue::await_retry(Batch& batch, Instant when) {
  batch.request = {};
  batch.retry_at = when;
  note_waiting();
}

void BatchQueue::number_from_zero() {
  for (Batch& batch : batches_) batch.sequence.reset();
  next_sequence_ = 0;
  must_restart_ = false;
  has_unknown_gap_ = false;
}

void BatchQueue::remove(Batch& batch, Published outcome) {
  if (outcome != Published::confirmed && batch.sequence) has_unknown_gap_ = true;
  if (!is_in_flight(batch)) note_not_waiting();
  batches_.erase(batches_.begin() + (&batch - &batches_.front()));
}

}  // namespace acklab::messaging::kafka
