#pragma once

#include "core/messaging/broker.hpp"

namespace acklab::messaging::rabbitmq {

std::unique_ptr<Broker> make(World& world, Repeater repeater);

}  // namespace acklab::messaging::rabbitmq
