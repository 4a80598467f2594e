#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/messaging/publisher.hpp"
#include "core/messaging/subscription.hpp"

namespace acklab::messaging {

struct ConsumerClients {
  std::unique_ptr<Publisher> output;  // for a handler that forwards
  std::unique_ptr<Subscription> input;
};

// Hands a group one more copy of a delivery, some time from now: the `duplicate` fault.
using Repeater = std::function<void(Node& from, GroupId, const Delivery&, Duration)>;

// One kind of broker: its servers, which it hosts when it is made, and its client library.
class Broker {
 public:
  Broker() = default;
  Broker(const Broker&) = delete;
  Broker& operator=(const Broker&) = delete;
  virtual ~Broker() = default;

  virtual std::unique_ptr<Publisher> publisher(Node& node, const Outlet& outlet) = 0;
  virtual ConsumerClients consumer(Subscription::Setup setup,
                                   const std::optional<Outlet>& output) = 0;

  // Of the groups that read where it is published, is the message meant for this one?
  virtual bool is_meant_for(GroupId /*group*/, const Outlet& /*outlet*/,
                            MessageId /*message*/) const {
    return true;
  }

  virtual void redrive(GroupId /*group*/, Duration /*every*/) {}
  virtual void add_partitions(const scenario::AddPartitions& /*action*/) {}
};

std::unique_ptr<Broker> make_broker(World& world, Repeater repeater);

// Carries out any `duplicate` fault that struck a `deliver` packet.
void repeat_struck(const Repeater& repeater, Node& from, GroupId group, const sim::Sent& sent,
                   std::span<const Delivery> deliveries);

}  // namespace acklab::messaging
