#include "core/messaging/rabbitmq/queue.hpp"

#include <algorithm>

namespace acklab::messaging::rabbitmq {

using scenario::Overflow;

Queue::Queue(Node& node, PlaceId place, scenario::RabbitSettings arguments, DeadLetter dead_letter)
    : node_(node),
      place_(place),
      arguments_(std::move(arguments)),
      dead_letter_(std::move(dead_letter)) {}

void Queue::note(Event event, const Queued& message, sim::Code detail, NodeId peer) {
  node_.record({.kind = event,
                .detail = detail,
                .peer = peer,
                .place = place_,
                .subject = message.envelope.message,
                .item = message.envelope.copy.value,
                .value = event == Event::copy_checked_out ? 0 : message.rank});
}

bool Queue::survives_restart(const Envelope& envelope) const {
  return is_quorum() || (arguments_.durable && envelope.is_persistent);
}

bool Queue::refuses_publishes() const {
  if (!arguments_.max_length || arguments_.overflow == Overflow::drop_head) return false;
  if (!is_quorum()) return ready_.size() >= *arguments_.max_length;
  // A quorum queue finds out that it is full only once it is over, and then stays shut until it is
  // down to four fifths of its limit.
  const std::size_t limit = *arguments_.max_length;
  return ready_.size() > (was_refusing_ ? limit * 4 / 5 : limit);
}

std::optional<std::size_t> Queue::room() const {
  if (!arguments_.max_length || arguments_.overflow != Overflow::reject_publish)
    return std::nullopt;
  return refuses_publishes() ? 0 : *arguments_.max_length + (is_quorum() ? 1 : 0) - ready_.size();
}

bool Queue::offer(const Envelope& envelope, NodeId publisher) {
  if (refuses_publishes()) {
    if (arguments_.overflow == Overflow::reject_publish_dlx) {
      const Queued refused{envelope, arrivals_++};
      note(Event::copy_moved_in, refused);
      dead_letter(refused, Cause::maxlen);
    }
    return false;
  }
  const Duration ttl = std::min(arguments_.message_ttl.value_or(sim::forever),
                                envelope.expiration.value_or(sim::forever));
  ready_.push_back({envelope, arrivals_++, node_.now() + ttl});
  note(publisher ? Event::copy_stored : Event::copy_moved_in, ready_.back(), {}, publisher);
  return true;
}

Queued Queue::pop_head() {
  const Queued head = ready_.front();
  ready_.pop_front();
  if (returned_ > 0) --returned_;
  return head;
}

std::optional<Queued> Queue::take() {
  // Strictly past, so that a TTL of zero lets a message through to a consumer who is waiting.
  while (!ready_.empty() && ready_.front().expires < node_.now()) {
    dead_letter(pop_head(), Cause::expired);
  }
  if (ready_.empty()) return std::nullopt;
  return pop_head();
}

bool Queue::counts_as_delivery(Return how) const {
  return arguments_.version == scenario::RabbitVersion::v4_2 || how == Return::reject ||
         how == Return::channel_closed;
}

void Queue::give_back(Queued message, Return how, Cause cause) {
  message.is_redelivered = true;
  if (is_quorum() && counts_as_delivery(how)) ++message.delivery_count;
  if (arguments_.delivery_limit && message.delivery_count > *arguments_.delivery_limit) {
    dead_letter(message, Cause::delivery_limit);
    return;
  }
  note(Event::copy_returned, message, cause);
  const bool is_by_choice =
      how == Return::nack ||
      (how == Return::reject && arguments_.version == scenario::RabbitVersion::v4_2);
  if (!is_quorum()) {
    ready_.insert(std::ranges::upper_bound(ready_, message.rank, {}, &Queued::rank), message);
  } else if (is_by_choice && !arguments_.delivery_limit) {
    ready_.push_back(message);
  } else {
    ready_.insert(ready_.begin() + static_cast<std::ptrdiff_t>(returned_++), message);
  }
}

void Queue::remove(const Queued& message, Cause cause) {
  note(Event::copy_removed, message, cause);
}

void Queue::dead_letter(const Queued& message, Cause reason) {
  remove(message, reason);
  if (dead_letter_) dead_letter_(message.envelope);
}

// Only the head expires: a short TTL behind a long one waits.
void Queue::expire_head() {
  while (!ready_.empty() && ready_.front().expires <= node_.now()) {
    dead_letter(pop_head(), Cause::expired);
  }
}

void Queue::finish_returns() {
  if (!is_quorum()) enforce_limits();
}

void Queue::enforce_limits() {
  if (is_quorum()) expire_head();
  while (arguments_.max_length && arguments_.overflow == Overflow::drop_head &&
         ready_.size() > *arguments_.max_length) {
    dead_letter(pop_head(), Cause::maxlen);
  }
  expire_head();
  was_refusing_ = refuses_publishes();
  if (on_room_ && room() > 0U) on_room_();
  expiry_ =
      ready_.empty() ? Timer() : node_.timer(ready_.front().expires, [this] { enforce_limits(); });
}

void Queue::recover(const std::vector<Queued>& unacked) {
  for (const Queued& message : unacked) give_back(message, Return::channel_closed, Cause::crashed);
  was_refusing_ = false;
  if (is_quorum()) return;
  for (Queued& message : ready_) {
    message.is_redelivered = true;
    if (!survives_restart(message.envelope)) remove(message, Cause::not_durable);
  }
  std::erase_if(ready_,
                [this](const Queued& message) { return !survives_restart(message.envelope); });
}

}  // namespace acklab::messaging::rabbitmq
