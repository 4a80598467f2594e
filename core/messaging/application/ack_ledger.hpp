#pragma once

#include <map>
#include <vector>

#include "core/messaging/subscription.hpp"

namespace acklab::messaging {

// Decides which finished deliveries are acked together, and when.
class AckLedger {
 public:
  explicit AckLedger(scenario::AckMode mode) : mode_(mode) {}

  void note_started(const Delivery& delivery);
  void note_finished(const Delivery& delivery);
  // It went back to the broker, or to the dead letters, and needs no ack.
  void note_released(const Delivery& delivery);

  // Appends what may be acked now to `due`.
  void collect(bool is_batch_complete, std::vector<Delivery>& due);

 private:
  struct Entry {
    Delivery delivery;
    bool is_finished = false;
  };
  struct Stream {
    std::uint32_t session = 0;
    std::map<std::int64_t, Entry> by_receipt;
  };

  Stream* stream_of(const Delivery& delivery);
  void release_prefix(Stream& stream);

  scenario::AckMode mode_;
  std::vector<Delivery> finished_;
  std::map<std::uint32_t, Stream> streams_;  // for `contiguous` only
};

}  // namespace acklab::messaging
