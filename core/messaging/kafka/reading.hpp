#pragma once

#include "core/messaging/kafka/leader.hpp"

namespace acklab::messaging::kafka {

// What a leader answers to a consumer's fetch, or none if the long poll goes on waiting.
std::optional<FetchResponse> read_for_consumer(const Replica& replica, const FetchRequest& request,
                                               Instant now);

}  // namespace acklab::messaging::kafka
