#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "core/messaging/broker.hpp"
#include "core/messaging/rabbitmq/queue.hpp"

namespace acklab::messaging::rabbitmq {

class Consumer;
using DeliveryTag = std::int64_t;

// A consumer's connection, with the one channel and the one subscription on it.
struct ChannelId {
  Port<Consumer> consumer;
  std::uint32_t number = 0;

  friend bool operator==(const ChannelId&, const ChannelId&) = default;
};

enum class Settle : std::uint8_t {
  ack,
  nack_and_requeue,
  reject_and_requeue,
  reject,
  reject_to_retry
};

// One work queue's consumers: who is handed what, and what becomes of all that they leave unacked.
class Dispatcher {
 public:
  Dispatcher(Node& node, GroupId group, Queue& queue, const Repeater& repeater,
             Queue::DeadLetter to_retry_queue);

  void on_subscribe(ChannelId id, const scenario::ConsumerSettings& settings);
  void on_cancel(ChannelId id);
  void on_close(ChannelId id);
  void on_settle(ChannelId id, const std::vector<DeliveryTag>& tags, Settle how);
  void on_link(NodeId peer, Link state);

  void dispatch();
  void lose_channels();

 private:
  struct Unacked {
    Queued message;
    Instant since;
  };
  struct Channel {
    ChannelId id;
    const scenario::ConsumerSettings* settings = nullptr;
    Instant opened;
    std::map<DeliveryTag, Unacked> unacked;
    DeliveryTag last_tag = 0;
    std::uint64_t last_turn = 0;
    bool is_cancelled = false;
    bool is_broken = false;  // something on it was lost, so it cannot go on
    Timer ack_deadline;
    Timer heartbeat;
  };

  Channel* find(ChannelId id);
  bool has_room(const Channel& channel) const;
  Channel* next_in_turn();
  void deliver(Channel& channel, const Queued& message);
  void watch_ack_deadline(Channel& channel);
  void time_out(ChannelId id);
  void close(ChannelId id, Cause cause, std::optional<Problem> told);

  Node& node_;
  GroupId group_;
  Queue& queue_;
  const Repeater& repeater_;
  Queue::DeadLetter to_retry_queue_;
  std::vector<Channel> channels_;  // in order of subscription
  std::uint64_t turns_ = 0;
};

}  // namespace acklab::messaging::rabbitmq
