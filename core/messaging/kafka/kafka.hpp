#pragma once

#include "core/messaging/broker.hpp"

namespace acklab::messaging::kafka {

std::unique_ptr<Broker> make(World& world, Repeater repeater);

}  // namespace acklab::messaging::kafka
