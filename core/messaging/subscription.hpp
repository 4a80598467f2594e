#pragma once

#include <functional>
#include <optional>
#include <span>

#include "core/messaging/world.hpp"

namespace acklab::messaging {

struct Delivery {
  MessageId message;
  CopyId copy;
  std::uint32_t earlier_deliveries = 0;  // as far as the broker tells

  // The rest means something only to the client that handed it out.
  std::uint32_t stream = 0;   // deliveries of one stream are ordered by receipt: a partition
  std::uint32_t session = 0;  // receipts of an older session are void: a channel, an assignment
  std::uint32_t epoch = 0;
  std::int64_t receipt = 0;  // an offset, a delivery tag, a receipt handle
};

// The receiving half of a broker's client library. It lives in its application's memory.
class Subscription {
 public:
  using Done = std::function<void()>;
  using Answer = std::function<void(bool)>;

  struct Setup {
    Node& node;
    GroupId group;
    const scenario::ConsumerSettings& settings;
    std::function<void()> wake;  // there may be something to poll
  };

  explicit Subscription(Setup setup);
  Subscription(const Subscription&) = delete;
  Subscription& operator=(const Subscription&) = delete;
  virtual ~Subscription() = default;

  // Called whenever a worker is free.
  virtual std::optional<Delivery> poll() = 0;
  bool is_batch_exhausted() const { return batch_.empty(); }

  // A broker with no automatic ack does the nearest thing to it.
  virtual scenario::AckMode ack_mode() const;
  // Whether acking one delivery also acks those before it in its stream.
  virtual bool is_ack_cumulative() const { return false; }

  // Answers whether the ack was accepted, as far as the client can tell.
  virtual void ack(std::span<const Delivery> deliveries, Answer accepted) = 0;
  // Has the message delivered again, no sooner than `wait` from now.
  virtual void retry(const Delivery& delivery, Duration wait, Done done) = 0;
  // Answers whether the delivery still has to be acked.
  virtual void dead_letter(const Delivery& delivery, Answer needs_ack) = 0;

  // Takes nothing new from the broker; `poll` still returns what has to be finished.
  virtual void wind_down() { winding_down_ = true; }
  // While winding down: may something that has to be finished still be on its way?
  virtual bool expects_more() const { return false; }
  virtual void close(const Done& done) { done(); }
  // Records that everything buffered is gone.
  virtual void discard_all(Cause cause) { discard(batch_, cause); }

 protected:
  Node& node() const { return setup_.node; }
  GroupId group() const { return setup_.group; }
  const scenario::ConsumerSettings& settings() const { return setup_.settings; }
  void wake() const { setup_.wake(); }
  bool is_winding_down() const { return winding_down_; }

  // What the application has been given and has not yet started on.
  Fifo<Delivery>& batch() { return batch_; }
  std::optional<Delivery> take_from_batch();
  void receive(Fifo<Delivery>& buffer, const Delivery& delivery);
  void discard(Fifo<Delivery>& buffer, Cause cause,
               const std::function<bool(const Delivery&)>& which = nullptr);

 private:
  Setup setup_;
  Fifo<Delivery> batch_;
  bool winding_down_ = false;
};

inline sim::RecordId note_delivery(Node& node, Event event, const Delivery& delivery,
                                   sim::Code detail = {}) {
  return node.record({.kind = event,
                      .detail = detail,
                      .subject = delivery.message,
                      .item = delivery.copy.value,
                      .value = delivery.earlier_deliveries});
}

}  // namespace acklab::messaging
