#pragma once

#include "core/messaging/rabbitmq/dispatcher.hpp"

namespace acklab::messaging::rabbitmq {

class Server;

// An AMQP consumer that reconnects by itself. Acks have no reply, so it never waits for one.
class Consumer final : public Subscription {
 public:
  Consumer(Setup setup, Port<Server> server);

  std::optional<Delivery> poll() override;
  scenario::AckMode ack_mode() const override { return settings().ack; }
  void ack(std::span<const Delivery> deliveries, Answer accepted) override;
  void retry(const Delivery& delivery, Duration wait, Done done) override;
  void dead_letter(const Delivery& delivery, Answer needs_ack) override;
  void wind_down() override;
  bool expects_more() const override { return is_subscribed_; }

  void on_delivery(const Delivery& delivery);
  void on_closed(std::uint32_t channel, Problem problem);
  void on_cancelled();

 private:
  bool holds_unacked() const;
  ChannelId channel() { return {node().port(*this), channel_}; }
  template <typename Function>
  sim::Sent tell(Site site, const Cargo& cargo, Function function);
  bool settle(std::span<const Delivery> deliveries, Settle how);
  void subscribe();
  void reconnect();

  Port<Server> server_;
  std::uint32_t channel_ = 0;
  bool is_subscribed_ = false;
};

}  // namespace acklab::messaging::rabbitmq
