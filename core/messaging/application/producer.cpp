#include "core/messaging/application/producer.hpp"

namespace acklab::messaging {

using scenario::ProducerPattern;

Producer::Producer(World& world, Broker& broker, scenario::ProducerId id)
    : world_(world),
      broker_(broker),
      id_(id),
      settings_(world.scenario.producers[id.value]),
      node_(world.simulation.node(
          world.topology.cast.nodes_of(scenario::Role::producer, id.value).front())) {
  world.simulation.host(node_.id(), *this, settings_.start);
  if (settings_.pattern == ProducerPattern::direct) return;
  disk_.orders = store::order_store(world.backend);
  if (settings_.pattern == ProducerPattern::outbox) {
    outbox_ = std::make_unique<Outbox>(world, broker, id, node_, *disk_.orders);
  }
}

bool Producer::is_dual_write() const {
  return settings_.pattern == ProducerPattern::db_then_publish ||
         settings_.pattern == ProducerPattern::publish_then_db;
}

void Producer::boot() {
  Sender::Settled settled;
  if (settings_.pattern == ProducerPattern::publish_then_db) {
    settled = [this](MessageId message, Settlement settlement) {
      if (settlement != Settlement::given_up) commit_then(message, [] {});
    };
  }
  memory_ = std::make_unique<Sender>(
      node_, settings_,
      outbox_ ? outbox_->writer() : broker_.publisher(node_, outlet_of(settings_)), disk_.unsettled,
      std::move(settled));
  memory_->resend_all_after_restart();

  for (MessageId next = next_own_after(disk_.last_due);
       next && world_.messages().due(next) < node_.now(); next = next_own_after(next)) {
    disk_.overdue.insert(next);
    disk_.last_due = next;
  }
  for (const MessageId message : disk_.overdue) {
    node_.after({}, [this, message] {
      disk_.overdue.erase(message);
      take_up(message);
    });
  }
  await_next();
}

void Producer::lose_memory() {
  for (const auto& [message, resends] : Unsettled(disk_.unsettled)) {
    // A dual write keeps no note of what it had begun.
    if (is_dual_write() || !memory_->may_resend(message)) {
      memory_->settle(message, Settlement::given_up);
    }
  }
  memory_.reset();
}

MessageId Producer::next_own_after(MessageId message) const {
  MessageId next = world_.messages().next_due(message);
  while (next && world_.messages().producer(next) != id_) next = world_.messages().next_due(next);
  return next;
}

void Producer::await_next() {
  const MessageId message = next_own_after(disk_.last_due);
  if (!message) return;
  node_.afresh_at(world_.messages().due(message), [this, message] {
    disk_.last_due = message;
    await_next();
    take_up(message);
  });
}

void Producer::take_up(MessageId message) {
  node_.record({.kind = Event::message_taken_up, .subject = message});
  const auto send = [this, message] { memory_->send(message); };
  if (settings_.pattern == ProducerPattern::db_then_publish) {
    disk_.unsettled[message] = 0;
    commit_then(message, send);
  } else {
    send();
  }
}

void Producer::commit_then(MessageId message, std::function<void()> next) {
  const scenario::Messages& messages = world_.messages();
  node_.after(messages.extras(message).transaction.value_or(Duration{}),
              [this, &messages, message, next = std::move(next)] {
                const std::string key = messages.key_text(messages.key(message));
                disk_.orders->commit_order({message, key, messages.amount(message)});
                node_.record({.kind = Event::order_committed, .subject = message});
                node_.step(Site::after_commit, message, next);
              });
}

}  // namespace acklab::messaging
