#pragma once

#include "core/messaging/broker.hpp"

namespace acklab::messaging::http {

// No broker at all: the producer POSTs to a consumer, and the ack is the response.
std::unique_ptr<Broker> make(World& world);

}  // namespace acklab::messaging::http
