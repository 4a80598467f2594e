#include "core/messaging/rabbitmq/server.hpp"

#include <limits>
#include <set>

namespace acklab::messaging::rabbitmq {

using scenario::DelayQueue;

Server::Server(World& world, Node& node, Repeater repeater)
    : world_(world),
      node_(node),
      repeater_(std::move(repeater)),
      settings_(world.scenario.vendor.rabbitmq),
      groups_(world.scenario.consumers.size()) {
  for (const scenario::ProducerSettings& producer : world.scenario.producers) {
    if (settings_.delay_queue != DelayQueue::none) declare_delay_queues(producer.to);
  }
  for (std::size_t index = 0; index < groups_.size(); ++index) declare_for(GroupId::at(index));
}

void Server::declare_for(GroupId group) {
  const scenario::ConsumerSettings& consumer = world_.settings_of(group);
  const scenario::RabbitSettings& arguments = consumer.vendor.rabbitmq;
  const bool is_shared = world_.groups_reading(consumer.from).size() > 1;
  const std::string name = is_shared ? consumer.from + "." + consumer.name : consumer.from;
  GroupQueues& queues = groups_[group.value];

  Queue::DeadLetter to_dead_letters;
  if (arguments.dead_letter_exchange) {
    to_dead_letters = [&queues](const Envelope& envelope) {
      queues.dead_letters->add(
          {envelope.message, envelope.copy, queues.work->survives_restart(envelope)});
    };
  }
  queues.work = std::make_unique<Queue>(
      node_, world_.topology.add({PlaceKind::queue, name, node_.id(), {group}}), arguments,
      to_dead_letters);
  if (arguments.retry_queue_ttl) {
    queues.retry = waiting_queue(
        name + ".retry", {group}, arguments.retry_queue_ttl,
        [this, group](const Envelope& envelope) { move_to_work_queue(group, envelope); });
  }
  if (arguments.dead_letter_exchange) {
    queues.dead_letters = std::make_unique<DeadLetters>(world_, node_, group, name + ".dlq");
  }
  queues.dispatcher = std::make_unique<Dispatcher>(node_, group, *queues.work, repeater_,
                                                   [&queues](Envelope envelope) {
                                                     if (!queues.retry) return;
                                                     envelope.expiration.reset();
                                                     queues.retry->offer(envelope, {});
                                                     queues.retry->enforce_limits();
                                                   });
}

void Server::declare_delay_queues(const std::string& exchange) {
  std::set<std::optional<Duration>> delays;
  for (const auto& [id, message] : world_.scenario.workload.overrides) {
    if (!message.ttl) continue;
    delays.insert(settings_.delay_queue == DelayQueue::per_delay ? message.ttl : std::nullopt);
  }
  for (const std::optional<Duration>& delay : delays) {
    if (delay_queues_.contains({exchange, delay})) continue;
    std::string name = exchange + ".delay";
    if (delay) name += "." + std::to_string(delay->micros / 1000) + "ms";
    delay_queues_[{exchange, delay}] = waiting_queue(
        name, world_.groups_reading(exchange), delay, [this, &exchange](const Envelope& envelope) {
          for (const GroupId group : route(exchange, envelope.routing_key)) {
            move_to_work_queue(group, envelope);
          }
        });
  }
}

std::unique_ptr<Queue> Server::waiting_queue(const std::string& name, std::vector<GroupId> groups,
                                             std::optional<Duration> ttl,
                                             Queue::DeadLetter onward) {
  return std::make_unique<Queue>(
      node_, world_.topology.add({PlaceKind::waiting, name, node_.id(), std::move(groups)}),
      scenario::RabbitSettings{.version = settings_.version, .durable = true, .message_ttl = ttl},
      std::move(onward));
}

// Dead-lettering strips the message's own TTL, and asks for no confirm: a full queue loses it.
void Server::move_to_work_queue(GroupId group, Envelope envelope) {
  envelope.expiration.reset();
  groups_[group.value].work->offer(envelope, {});
  if (!next_round_.is_set()) next_round_ = node_.soon([this] { serve(); });
}

std::vector<GroupId> Server::route(std::string_view exchange, std::string_view routing_key) const {
  std::vector<GroupId> bound;
  for (std::size_t index = 0; index < groups_.size(); ++index) {
    const scenario::ConsumerSettings& consumer = world_.scenario.consumers[index];
    if (consumer.from == exchange && (settings_.exchange_type == scenario::ExchangeType::fanout ||
                                      consumer.vendor.rabbitmq.binding_key == routing_key)) {
      bound.push_back(GroupId::at(index));
    }
  }
  return bound;
}

std::size_t Server::room_for(const Route& to) const {
  constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();
  const std::vector<GroupId> bound = route(to.exchange, to.routing_key);
  if (!delay_queues_.empty() || (bound.empty() && !to.is_mandatory)) return any_number;
  std::size_t room = 0;
  for (const GroupId group : bound) {
    room = std::max(room, groups_[group.value].work->room().value_or(any_number));
  }
  return room;
}

void Server::watch_room(const std::function<void()>& on_room) {
  for (GroupQueues& queues : groups_) queues.work->watch_room(on_room);
}

Queue* Server::delay_queue_for(const Publication& publication) {
  if (!publication.envelope.expiration) return nullptr;
  const auto found =
      delay_queues_.find({publication.exchange, settings_.delay_queue == DelayQueue::per_delay
                                                    ? publication.envelope.expiration
                                                    : std::nullopt});
  return found == delay_queues_.end() ? nullptr : found->second.get();
}

void Server::on_publish(Publication publication, bool fails) {
  const MessageId message = publication.envelope.message;
  const NodeId publisher = publication.publisher.node();
  std::vector<Queue*> targets;
  if (Queue* delay_queue = delay_queue_for(publication)) {
    targets.push_back(delay_queue);
  } else {
    for (const GroupId group : route(publication.exchange, publication.envelope.routing_key)) {
      targets.push_back(groups_[group.value].work.get());
    }
  }

  std::optional<Problem> problem;
  Cargo stored;
  if (fails) {
    problem = Problem::publish_nacked;
    targets.clear();
  } else if (targets.empty()) {
    // It is dropped, and confirmed all the same.
    note_problem(node_, Problem::unroutable, message);
    if (publication.is_mandatory) problem = Problem::no_route;
  }
  publication.envelope.copy = world_.new_copy();
  for (Queue* queue : targets) {
    if (queue->offer(publication.envelope, publisher)) {
      stored = message;
    } else {
      problem = Problem::publish_nacked;
    }
  }
  if (!stored.is_empty()) world_.note_accepted(node_, publisher, message);

  node_.step(
      Site::after_store, stored,
      [this, message, stored, problem, ticket = publication.ticket, to = publication.publisher] {
        if (ticket) {
          node_.send(Site::publish_ack, message, to, [ticket, problem](RequestPublisher& client) {
            client.on_answer(ticket, problem);
          });
        }
        node_.step(Site::after_confirm, stored, [this] { serve(); });
      });
}

void Server::serve() {
  for (auto& [key, queue] : delay_queues_) queue->enforce_limits();
  for (GroupQueues& queues : groups_) {
    if (queues.retry) queues.retry->enforce_limits();
    queues.dispatcher->dispatch();
  }
}

void Server::redrive(GroupId group, Duration every) {
  if (!groups_[group.value].dead_letters) return;
  groups_[group.value].dead_letters->redrive(every, [this, group](const Letter& letter) {
    Envelope envelope{
        .message = letter.message, .copy = letter.copy, .is_persistent = letter.is_durable};
    // A shovel waits for the confirm, so what the queue refuses stays where it was.
    GroupQueues& queues = groups_[group.value];
    const bool dead_letters_itself =
        queues.work->arguments().overflow == scenario::Overflow::reject_publish_dlx;
    if (!queues.work->offer(envelope, {}) && !dead_letters_itself) queues.dead_letters->add(letter);
    serve();
  });
}

void Server::boot() {
  node_.watch_links([this](NodeId peer, Link state) {
    for (GroupQueues& queues : groups_) queues.dispatcher->on_link(peer, state);
  });
  serve();
}

void Server::lose_memory() {
  for (auto& [key, queue] : delay_queues_) queue->recover({});
  for (GroupQueues& queues : groups_) {
    queues.dispatcher->lose_channels();
    if (queues.retry) queues.retry->recover({});
    if (queues.dead_letters) queues.dead_letters->lose_transient();
  }
}

}  // namespace acklab::messaging::rabbitmq
