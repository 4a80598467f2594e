#pragma once

#include <cstdint>
#include <string_view>

#include "core/scenario/vendor_settings.hpp"

namespace acklab::messaging::kafka {

// The 32-bit MurmurHash2 with Kafka's seed.
std::uint32_t murmur2(std::string_view key);

std::uint32_t partition_of_key(scenario::Partitioner partitioner, std::string_view key,
                               std::uint32_t partitions);

}  // namespace acklab::messaging::kafka
