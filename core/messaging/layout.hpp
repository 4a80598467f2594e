#pragma once

#include "core/messaging/broker.hpp"

namespace acklab::messaging {

// Fills in Topology::groups: each group's tables, and which messages are meant to reach it.
void lay_out_groups(World& world, const Broker& broker);

}  // namespace acklab::messaging
