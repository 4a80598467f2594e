#include "core/messaging/rabbitmq/consumer.hpp"

#include "core/messaging/rabbitmq/server.hpp"

namespace acklab::messaging::rabbitmq {

using scenario::AckMode;

template <typename Function>
sim::Sent Consumer::tell(Site site, const Cargo& cargo, Function function) {
  return node().send(site, cargo, server_,
                     [queue = group(), id = channel(), function = std::move(function)](
                         Server& server) { function(server.dispatcher(queue), id); });
}

Consumer::Consumer(Setup setup, Port<Server> server)
    : Subscription(std::move(setup)), server_(server) {
  node().watch_links([this](NodeId peer, Link state) {
    if (peer != server_.node()) return;
    if (state == Link::closed) reconnect();
    if (state == Link::open && !is_subscribed_) subscribe();
  });
  subscribe();
}

void Consumer::subscribe() {
  if (is_winding_down() || node().link_to(server_.node()) == Link::closed) return;
  is_subscribed_ = true;
  tell(Site::join, {},
       [own = &settings()](Dispatcher& queue, ChannelId id) { queue.on_subscribe(id, *own); });
}

// The old channel's tags mean nothing on the new one, so what it had delivered is of no use.
void Consumer::reconnect() {
  tell(Site::leave, {}, [](Dispatcher& queue, ChannelId id) { queue.on_close(id); });
  discard(batch(), Cause::connection_closed);
  ++channel_;
  is_subscribed_ = false;
  subscribe();
  wake();
}

void Consumer::on_cancelled() {
  is_subscribed_ = false;
  wake();
}

void Consumer::on_closed(std::uint32_t channel, Problem problem) {
  if (channel != channel_) return;
  note_problem(node(), problem, {}, server_.node());
  reconnect();
}

void Consumer::on_delivery(const Delivery& delivery) {
  receive(batch(), delivery);
  if (delivery.session != channel_) {
    discard(batch(), Cause::connection_closed,
            [this](const Delivery& stale) { return stale.session != channel_; });
  }
  wake();
}

std::optional<Delivery> Consumer::poll() {
  // What is only prefetched goes back to the queue at the close; what is auto-acked cannot.
  if (is_winding_down() && settings().ack != AckMode::automatic) discard(batch(), Cause::left);
  return take_from_batch();
}

bool Consumer::holds_unacked() const {
  return settings().ack != AckMode::automatic && settings().ack != AckMode::before;
}

bool Consumer::settle(std::span<const Delivery> deliveries, Settle how) {
  std::vector<DeliveryTag> tags;
  Cargo cargo;
  for (const Delivery& delivery : deliveries) {
    if (delivery.session == channel_) {
      tags.push_back(delivery.receipt);
      cargo.add(delivery.message);
    } else {
      note_problem(node(), Problem::channel_closed, delivery.message, server_.node());
    }
  }
  if (tags.empty()) return false;
  const sim::Sent sent = tell(how == Settle::ack ? Site::ack : Site::nack, cargo,
                              [tags = std::move(tags), how](Dispatcher& queue, ChannelId id) {
                                queue.on_settle(id, tags, how);
                              });
  // AMQP has no timeout for one frame: TCP either delivers it or breaks the connection.
  if (how == Settle::ack && sent.arrival == sim::never) {
    on_closed(channel_, Problem::channel_closed);
  }
  return true;
}

void Consumer::ack(std::span<const Delivery> deliveries, Answer accepted) {
  accepted(settings().ack == AckMode::automatic || settle(deliveries, Settle::ack));
}

void Consumer::retry(const Delivery& delivery, Duration wait, Done done) {
  node().after(wait, [this, delivery, done = std::move(done)] {
    const scenario::RabbitSettings& own = settings().vendor.rabbitmq;
    const Settle requeue = own.requeue_with == scenario::RequeueMethod::nack
                               ? Settle::nack_and_requeue
                               : Settle::reject_and_requeue;
    if (holds_unacked())
      settle({&delivery, 1}, own.retry_queue_ttl ? Settle::reject_to_retry : requeue);
    done();
  });
}

void Consumer::dead_letter(const Delivery& delivery, Answer needs_ack) {
  if (holds_unacked()) settle({&delivery, 1}, Settle::reject);
  needs_ack(false);
}

void Consumer::wind_down() {
  Subscription::wind_down();
  if (settings().ack != AckMode::automatic) discard(batch(), Cause::left);
  if (is_subscribed_)
    tell(Site::leave, {}, [](Dispatcher& queue, ChannelId id) { queue.on_cancel(id); });
}

}  // namespace acklab::messaging::rabbitmq
