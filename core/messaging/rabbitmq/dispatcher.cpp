#include "core/messaging/rabbitmq/dispatcher.hpp"

#include <algorithm>

#include "core/messaging/rabbitmq/consumer.hpp"

namespace acklab::messaging::rabbitmq {
namespace {

constexpr std::uint32_t quorum_prefetch_cap = 2000;

bool acks_automatically(const scenario::ConsumerSettings& settings) {
  return settings.ack == scenario::AckMode::automatic;
}

}  // namespace

Dispatcher::Dispatcher(Node& node, GroupId group, Queue& queue, const Repeater& repeater,
                       Queue::DeadLetter to_retry_queue)
    : node_(node),
      group_(group),
      queue_(queue),
      repeater_(repeater),
      to_retry_queue_(std::move(to_retry_queue)) {}

Dispatcher::Channel* Dispatcher::find(ChannelId id) {
  const auto found = std::ranges::find(channels_, id, &Channel::id);
  return found == channels_.end() ? nullptr : &*found;
}

void Dispatcher::on_subscribe(ChannelId id, const scenario::ConsumerSettings& settings) {
  if (find(id) != nullptr) return;
  channels_.push_back(
      {.id = id, .settings = &settings, .opened = node_.now(), .last_turn = ++turns_});
  const NodeId peer = id.consumer.node();
  if (node_.link_to(peer) == Link::silent) on_link(peer, Link::silent);
  dispatch();
}

void Dispatcher::on_cancel(ChannelId id) {
  if (Channel* channel = find(id)) channel->is_cancelled = true;
  node_.send(Site::notice, {}, id.consumer, [](Consumer& consumer) { consumer.on_cancelled(); });
  dispatch();
}

void Dispatcher::on_close(ChannelId id) {
  close(id, Cause::connection_closed, std::nullopt);
}

void Dispatcher::on_settle(ChannelId id, const std::vector<DeliveryTag>& tags, Settle how) {
  Channel* channel = find(id);
  if (channel == nullptr) return;
  for (const DeliveryTag tag : tags) {
    const auto entry = channel->unacked.extract(tag);
    if (entry.empty()) continue;
    const Queued& message = entry.mapped().message;
    switch (how) {
      case Settle::ack:
        queue_.remove(message, Cause::acked);
        break;
      case Settle::nack_and_requeue:
        queue_.give_back(message, Return::nack, Cause::nacked);
        break;
      case Settle::reject_and_requeue:
        queue_.give_back(message, Return::reject, Cause::rejected);
        break;
      case Settle::reject:
        queue_.dead_letter(message, Cause::rejected);
        break;
      case Settle::reject_to_retry:
        queue_.remove(message, Cause::rejected);
        to_retry_queue_(message.envelope);
        break;
    }
  }
  if (how == Settle::nack_and_requeue || how == Settle::reject_and_requeue) queue_.finish_returns();
  watch_ack_deadline(*channel);
  dispatch();
}

void Dispatcher::on_link(NodeId peer, Link state) {
  std::vector<ChannelId> gone;
  for (Channel& channel : channels_) {
    if (channel.id.consumer.node() != peer) continue;
    if (state == Link::closed || (state == Link::open && channel.is_broken)) {
      gone.push_back(channel.id);
    } else if (state == Link::open) {
      channel.heartbeat.cancel();
    } else if (!channel.heartbeat.is_set()) {
      channel.heartbeat = node_.timer(
          node_.now() + channel.settings->vendor.rabbitmq.heartbeat,
          [this, id = channel.id] { close(id, Cause::session_timeout, Problem::channel_closed); });
    }
  }
  for (const ChannelId id : gone) {
    close(id, Cause::connection_closed,
          state == Link::open ? std::optional(Problem::channel_closed) : std::nullopt);
  }
}

bool Dispatcher::has_room(const Channel& channel) const {
  if (acks_automatically(*channel.settings)) return true;
  std::uint32_t limit = channel.settings->vendor.rabbitmq.prefetch_count;
  if (limit == 0 && queue_.is_quorum()) limit = quorum_prefetch_cap;
  return limit == 0 || channel.unacked.size() < limit;
}

Dispatcher::Channel* Dispatcher::next_in_turn() {
  Channel* next = nullptr;
  for (Channel& channel : channels_) {
    if (channel.is_cancelled) continue;
    if (has_room(channel) && (next == nullptr || channel.last_turn < next->last_turn))
      next = &channel;
    if (queue_.arguments().single_active_consumer) break;
  }
  return next;
}

void Dispatcher::dispatch() {
  while (Channel* channel = next_in_turn()) {
    const std::optional<Queued> message = queue_.take();
    if (!message) break;
    deliver(*channel, *message);
    // Behind a cut, nobody knows yet that the connection is broken.
    if (channel->is_broken && node_.link_to(channel->id.consumer.node()) == Link::open) {
      close(channel->id, Cause::connection_closed, Problem::channel_closed);
      return;
    }
  }
  queue_.enforce_limits();
}

void Dispatcher::deliver(Channel& channel, const Queued& message) {
  channel.last_turn = ++turns_;
  const Delivery delivery{
      .message = message.envelope.message,
      .copy = message.envelope.copy,
      .earlier_deliveries = std::max(message.delivery_count, message.is_redelivered ? 1U : 0U),
      .session = channel.id.number,
      .receipt = ++channel.last_tag};
  if (acks_automatically(*channel.settings)) {
    queue_.remove(message, Cause::auto_acked);
  } else {
    queue_.note(Event::copy_checked_out, message, {}, channel.id.consumer.node());
    channel.unacked[delivery.receipt] = {message, node_.now()};
    if (!channel.ack_deadline.is_set()) watch_ack_deadline(channel);
  }
  const sim::Sent sent =
      node_.send(Site::deliver, delivery.message, channel.id.consumer,
                 [delivery](Consumer& consumer) { consumer.on_delivery(delivery); });
  repeat_struck(repeater_, node_, group_, sent, {&delivery, 1});
  if (sent.arrival == sim::never) channel.is_broken = true;
}

void Dispatcher::watch_ack_deadline(Channel& channel) {
  const bool is_4_2 = queue_.arguments().version == scenario::RabbitVersion::v4_2;
  channel.ack_deadline.cancel();
  if (channel.unacked.empty() || (!is_4_2 && !queue_.is_quorum())) return;
  const Instant overdue =
      channel.unacked.begin()->second.since + channel.settings->vendor.rabbitmq.consumer_timeout;
  channel.ack_deadline = node_.timer(
      is_4_2 ? sim::next_tick(channel.opened, sim::minutes(1), overdue + Duration{1}) : overdue,
      [this, id = channel.id] { time_out(id); });
}

void Dispatcher::time_out(ChannelId id) {
  const bool is_4_2 = queue_.arguments().version == scenario::RabbitVersion::v4_2;
  close(id, Cause::consumer_timeout,
        is_4_2 ? Problem::precondition_failed : Problem::consumer_cancelled);
}

void Dispatcher::close(ChannelId id, Cause cause, std::optional<Problem> told) {
  const auto channel = std::ranges::find(channels_, id, &Channel::id);
  if (channel == channels_.end()) return;
  const std::map<DeliveryTag, Unacked> unacked = std::move(channel->unacked);
  channels_.erase(channel);
  const NodeId peer = id.consumer.node();
  node_.record(
      {.kind = Event::member_removed,
       .detail = cause,
       .peer = peer,
       .reason = node_.blame(
           unacked.empty() ? MessageId{} : unacked.begin()->second.message.envelope.message,
           peer)});
  const Return how =
      cause == Cause::consumer_timeout ? Return::consumer_timeout : Return::channel_closed;
  for (const auto& [tag, entry] : unacked) queue_.give_back(entry.message, how, cause);
  queue_.finish_returns();
  if (told) {
    node_.send(Site::notice, {}, id.consumer,
               [number = id.number, problem = *told](Consumer& consumer) {
                 consumer.on_closed(number, problem);
               });
  }
  dispatch();
}

void Dispatcher::lose_channels() {
  std::vector<Queued> unacked;
  for (const Channel& channel : std::exchange(channels_, {})) {
    for (const auto& [tag, entry] : channel.unacked) unacked.push_back(entry.message);
  }
  queue_.recover(unacked);
}

}  // namespace acklab::messaging::rabbitmq
