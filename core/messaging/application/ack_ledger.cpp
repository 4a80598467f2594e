#include "core/messaging/application/ack_ledger.hpp"

namespace acklab::messaging {

using scenario::AckMode;

void AckLedger::note_started(const Delivery& delivery) {
  if (mode_ != AckMode::contiguous) return;
  Stream& stream = streams_[delivery.stream];
  if (stream.session != delivery.session) stream = {delivery.session, {}};
  // After a seek back, all that follows will be delivered again.
  stream.by_receipt.erase(stream.by_receipt.lower_bound(delivery.receipt), stream.by_receipt.end());
  stream.by_receipt[delivery.receipt] = {delivery};
}

AckLedger::Stream* AckLedger::stream_of(const Delivery& delivery) {
  const auto found = streams_.find(delivery.stream);
  const bool is_current = found != streams_.end() && found->second.session == delivery.session &&
                          found->second.by_receipt.contains(delivery.receipt);
  return is_current ? &found->second : nullptr;
}

void AckLedger::note_finished(const Delivery& delivery) {
  if (mode_ == AckMode::contiguous) {
    if (Stream* stream = stream_of(delivery)) {
      stream->by_receipt[delivery.receipt].is_finished = true;
      release_prefix(*stream);
    }
  } else {
    finished_.push_back(delivery);
  }
}

void AckLedger::note_released(const Delivery& delivery) {
  if (Stream* stream = stream_of(delivery)) {
    stream->by_receipt.erase(delivery.receipt);
    release_prefix(*stream);
  }
}

void AckLedger::release_prefix(Stream& stream) {
  auto& entries = stream.by_receipt;
  while (!entries.empty() && entries.begin()->second.is_finished) {
    finished_.push_back(entries.begin()->second.delivery);
    entries.erase(entries.begin());
  }
}

void AckLedger::collect(bool is_batch_complete, std::vector<Delivery>& due) {
  if (mode_ == AckMode::after_batch && !is_batch_complete) return;
  due.insert(due.end(), finished_.begin(), finished_.end());
  finished_.clear();
}

}  // namespace acklab::messaging
