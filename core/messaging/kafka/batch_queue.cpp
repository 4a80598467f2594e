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

std::size_t BatchQueue::capacity() const {
  return static_cast<std::size_t>(
      std::max<std::int64_t>(1, settings_.batch_size / scenario::message_bytes));
}

Batch* BatchQueue::sent_in(RequestId request) {
  const auto found = std::ranges::find(batches_, request, &Batch::request);
  return found == batches_.end() ? nullptr : &*found;
}

void BatchQueue::add(PendingRecord record, Instant now) {
  if (batches_.empty() || batches_.back().sends > 0 ||
      batches_.back().records.size() >= capacity()) {
    batches_.push_back({.created = now, .ordinal = batches_made_++});
  }
  batches_.back().records.push_back(std::move(record));
}

Batch* BatchQueue::next() {
  const auto found = std::ranges::find_if_not(batches_, is_in_flight);
  if (found == batches_.end()) return nullptr;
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
  return batch.records.size() >= capacity() ? Instant{} : batch.created + settings_.linger;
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

void BatchQueue::number_from_zero() {
  for (Batch& batch : batches_) batch.sequence.reset();
  next_sequence_ = 0;
  must_restart_ = false;
  has_unknown_gap_ = false;
}

std::vector<PendingRecord> BatchQueue::remove(Batch& batch, Published outcome) {
  if (outcome != Published::confirmed && batch.sequence) has_unknown_gap_ = true;
  std::vector<PendingRecord> records = std::move(batch.records);
  batches_.erase(std::ranges::find(batches_, batch.ordinal, &Batch::ordinal));
  return records;
}

}  // namespace acklab::messaging::kafka
