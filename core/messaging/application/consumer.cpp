#include "core/messaging/application/consumer.hpp"

#include <algorithm>

namespace acklab::messaging {

Consumer::Consumer(World& world, Broker& broker, GroupId group, NodeId node, Business& business,
                   std::optional<Port<Gateway>> gateway)
    : world_(world),
      broker_(broker),
      group_(group),
      node_(world.simulation.node(node)),
      business_(business),
      gateway_(gateway),
      settings_(&world.settings_of(group)) {}

void Consumer::boot() {
  exit_cause_ = Cause::crashed;
  memory_ = std::make_unique<WorkerPool>(Workbench{world_, node_, *settings_, business_}, group_,
                                         broker_, gateway_);
  memory_->fill();
}

void Consumer::lose_memory() {
  memory_->abandon(exit_cause_);
  memory_.reset();
  // One that crashes while stopping is not brought back.
  if (is_stopping_) exit_ = world_.simulation.timer(node_.now(), [this] { exit(Cause::crashed); });
}

void Consumer::stop(Duration grace) {
  start_after_stop_ = nullptr;
  if (is_stopping_) return;
  node_.record({.kind = Event::stop_requested});
  if (!node_.is_up()) {
    world_.simulation.stop(node_.id());
    return;
  }
  is_stopping_ = true;
  exit_ = world_.simulation.timer(node_.now() + grace, [this] { exit(Cause::crashed); });
  node_.after({}, [this] {
    memory_->drain(
        [this] { exit_ = world_.simulation.timer(node_.now(), [this] { exit(Cause::left); }); });
  });
}

void Consumer::exit(Cause cause) {
  is_stopping_ = false;
  exit_cause_ = cause;
  if (cause == Cause::crashed) world_.simulation.crash(node_.id(), sim::forever);
  world_.simulation.stop(node_.id());
  if (start_after_stop_ != nullptr) start(*std::exchange(start_after_stop_, nullptr));
}

void Consumer::start(const scenario::ConsumerSettings& settings) {
  if (is_stopping_) {
    start_after_stop_ = &settings;
    return;
  }
  settings_ = &settings;
  world_.simulation.start(node_.id());
}

ConsumerGroup::ConsumerGroup(World& world, Broker& broker, GroupId id,
                             std::optional<Port<Gateway>> gateway)
    : business_(world, id) {
  const scenario::ConsumerSettings& settings = world.settings_of(id);
  for (const NodeId node : world.topology.cast.nodes_of(scenario::Role::consumer, id.value)) {
    const bool awaits_an_action = instances_.size() >= settings.count;
    instances_.push_back(std::make_unique<Consumer>(world, broker, id, node, business_, gateway));
    world.simulation.host(node, *instances_.back(), awaits_an_action ? sim::never : settings.start);
  }
}

Consumer& ConsumerGroup::instance_on(NodeId node) {
  return instance(node.value - instances_.front()->node().id().value);
}

void ConsumerGroup::hand_extra_copy(Node& from, const Delivery& delivery) {
  const auto reachable = std::ranges::find_if(instances_, [&](const auto& consumer) {
    return from.link_to(consumer->node().id()) == Link::open;
  });
  Consumer& receiver = **(reachable == instances_.end() ? instances_.begin() : reachable);
  from.send(Site::extra_copy, delivery.message, receiver.node().lasting_port(receiver),
            [delivery](Consumer& consumer) { consumer.on_extra_copy(delivery); });
}

}  // namespace acklab::messaging
