#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "core/messaging/world.hpp"

namespace acklab::messaging::rabbitmq {

// A message as it is published.
struct Envelope {
  MessageId message;
  CopyId copy;
  std::string_view routing_key;
  bool is_persistent = false;
  std::optional<Duration> expiration;
};

struct Queued {
  Envelope envelope;
  std::int64_t rank = 0;  // its place in the order of arrival
  Instant expires = sim::never;
  bool is_redelivered = false;
  std::uint32_t delivery_count = 0;  // the returns that count against a quorum queue's limit
};

enum class Return : std::uint8_t { nack, reject, channel_closed, consumer_timeout };

// The ready messages of one queue, and the rules by which they leave it unasked.
class Queue {
 public:
  using DeadLetter = std::function<void(const Envelope&)>;

  Queue(Node& node, PlaceId place, scenario::RabbitSettings arguments, DeadLetter dead_letter);

  const scenario::RabbitSettings& arguments() const { return arguments_; }
  bool is_quorum() const { return arguments_.queue_type == scenario::QueueType::quorum; }
  bool survives_restart(const Envelope& envelope) const;

  // False if the queue is full and refuses it. `publisher` is none for a dead-lettered message.
  bool offer(const Envelope& envelope, NodeId publisher);
  // How many more it would take. None if being offered one always changes something.
  std::optional<std::size_t> room() const;
  void watch_room(std::function<void()> on_room) { on_room_ = std::move(on_room); }
  std::optional<Queued> take();
  void give_back(Queued message, Return how, Cause cause);
  // After the last of a run of `give_back`. A classic queue applies its limits here, before any
  // consumer can take a message again; a quorum queue serves its consumers first.
  void finish_returns();
  void remove(const Queued& message, Cause cause);
  void dead_letter(const Queued& message, Cause reason);
  // Once the consumers have taken all that they can: applies the length limit and the TTL.
  void enforce_limits();

  // After a crash, with what was unacked then, in delivery order.
  void recover(const std::vector<Queued>& unacked);

  void note(Event event, const Queued& message, sim::Code detail = {}, NodeId peer = {});

 private:
  bool counts_as_delivery(Return how) const;
  bool refuses_publishes() const;
  Queued pop_head();
  void expire_head();

  Node& node_;
  PlaceId place_;
  scenario::RabbitSettings arguments_;
  DeadLetter dead_letter_;
  std::function<void()> on_room_;
  std::deque<Queued> ready_;
  std::size_t returned_ = 0;   // quorum: how many at the head were given back
  bool was_refusing_ = false;  // when the limits were last applied
  std::int64_t arrivals_ = 0;
  Timer expiry_;
};

}  // namespace acklab::messaging::rabbitmq
