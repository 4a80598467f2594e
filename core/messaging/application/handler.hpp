#pragma once

#include <functional>
#include <vector>

#include "core/messaging/application/business.hpp"
#include "core/messaging/application/gateway.hpp"
#include "core/messaging/publisher.hpp"

namespace acklab::messaging {

// What a handler can reach from the instance that it runs in.
struct Workbench {
  World& world;
  Node& node;
  const scenario::ConsumerSettings& settings;
  Business& business;
  GatewayClient* gateway = nullptr;
  Publisher* output = nullptr;
};

// One worker's handler: a sequence of operations that can wait, and so be crashed, between any two.
class Handler {
 public:
  using Done = std::function<void(Outcome)>;
  enum class Operation : std::uint8_t;

  Handler(const Workbench& bench, Done done);

  void start(MessageId message);

 private:
  enum class Progress : std::uint8_t { done, waiting };

  void proceed();
  Progress perform(Operation operation);
  Progress pass(Site step);
  Progress change_state(Operation operation);
  void take_claim();
  void call_gateway(scenario::IdempotencyKey keying);
  void forward();

  const Workbench& bench_;
  Done done_;
  std::vector<Operation> program_;
  std::size_t next_ = 0;
  MessageId message_;
  Outcome outcome_ = Outcome::applied;
  bool holds_claim_ = false;
};

}  // namespace acklab::messaging
