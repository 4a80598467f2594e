#pragma once

#include <deque>
#include <map>
#include <memory>

#include "core/messaging/dead_letters.hpp"
#include "core/messaging/rabbitmq/dispatcher.hpp"
#include "core/messaging/rabbitmq/refused_publishes.hpp"
#include "core/messaging/request_publisher.hpp"

namespace acklab::messaging::rabbitmq {

struct Publication {
  std::string_view exchange;
  Envelope envelope;
  bool is_mandatory = false;
  RequestPublisher::Ticket ticket;  // none without confirms
  Port<RequestPublisher> publisher;
};

// One RabbitMQ node: an exchange for each name that is published to, and a queue for each group.
// The queues are on its disk, as far as their durability goes; the channels are in its memory.
class Server final : public sim::Process {
 public:
  Server(World& world, Node& node, Repeater repeater);

  void boot() override;
  void lose_memory() override;

  void on_publish(Publication publication, bool fails);
  Dispatcher& dispatcher(GroupId group) { return *groups_[group.value].dispatcher; }
  void redrive(GroupId group, Duration every);

  // The groups whose queues a routing key leads to.
  std::vector<GroupId> route(std::string_view exchange, std::string_view routing_key) const;
  // How many publishes would be taken now, before the rest are certain to be refused.
  std::size_t room_for(const Route& to) const;
  void watch_room(const std::function<void()>& on_room);

 private:
  struct GroupQueues {
    std::unique_ptr<Queue> work;
    std::unique_ptr<Queue> retry;
    std::unique_ptr<DeadLetters> dead_letters;
    std::unique_ptr<Dispatcher> dispatcher;
  };
  using DelayKey = std::pair<std::string_view, std::optional<Duration>>;

  void declare_for(GroupId group);
  void declare_delay_queues(const std::string& exchange);
  std::unique_ptr<Queue> waiting_queue(const std::string& name, std::vector<GroupId> groups,
                                       std::optional<Duration> ttl, Queue::DeadLetter onward);
  Queue* delay_queue_for(const Publication& publication);
  void move_to_work_queue(GroupId group, Envelope envelope);
  void serve();

  World& world_;
  Node& node_;
  Repeater repeater_;
  const scenario::RabbitSettings& settings_;
  std::vector<GroupQueues> groups_;
  std::map<DelayKey, std::unique_ptr<Queue>> delay_queues_;
  Timer next_round_;
};

}  // namespace acklab::messaging::rabbitmq
