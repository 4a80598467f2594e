#include "core/messaging/broker.hpp"

#include <algorithm>

#include "core/messaging/http/http.hpp"
#include "core/messaging/kafka/kafka.hpp"
#include "core/messaging/rabbitmq/rabbitmq.hpp"
#include "core/messaging/sqs/sqs.hpp"

namespace acklab::messaging {

std::unique_ptr<Broker> make_broker(World& world, Repeater repeater) {
  switch (world.scenario.broker) {
    case scenario::BrokerKind::kafka:
      return kafka::make(world, std::move(repeater));
    case scenario::BrokerKind::rabbitmq:
      return rabbitmq::make(world, std::move(repeater));
    case scenario::BrokerKind::sqs:
      return sqs::make(world, std::move(repeater));
    case scenario::BrokerKind::none:
      break;
  }
  return http::make(world);
}

void repeat_struck(const Repeater& repeater, Node& from, GroupId group, const sim::Sent& sent,
                   std::span<const Delivery> deliveries) {
  for (const sim::Strike& strike : sent.strikes.all()) {
    if (strike.verb != sim::Verb::duplicate) continue;
    repeater(from, group, *std::ranges::find(deliveries, strike.subject, &Delivery::message),
             strike.duration);
  }
}

}  // namespace acklab::messaging
