#include "core/messaging/subscription.hpp"

namespace acklab::messaging {

Subscription::Subscription(Setup setup) : setup_(std::move(setup)) {}

scenario::AckMode Subscription::ack_mode() const {
  const scenario::AckMode mode = settings().ack;
  return mode == scenario::AckMode::automatic ? scenario::AckMode::before : mode;
}

std::optional<Delivery> Subscription::take_from_batch() {
  if (batch_.empty()) return std::nullopt;
  const Delivery delivery = batch_.front();
  batch_.pop_front();
  return delivery;
}

void Subscription::receive(Fifo<Delivery>& buffer, const Delivery& delivery) {
  note_delivery(node(), Event::received, delivery);
  buffer.push_back(delivery);
}

void Subscription::discard(Fifo<Delivery>& buffer, Cause cause,
                           const std::function<bool(const Delivery&)>& which) {
  Fifo<Delivery> kept;
  for (const Delivery& delivery : buffer) {
    if (which && !which(delivery)) {
      kept.push_back(delivery);
    } else {
      note_delivery(node(), Event::discarded, delivery, cause);
    }
  }
  buffer = std::move(kept);
}

}  // namespace acklab::messaging
