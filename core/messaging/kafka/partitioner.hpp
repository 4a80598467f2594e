#pragma once

#include <cstdint>
#include <string_view>

#include "core/scenario/vendor_settings.hpp"

namespace acklab::messaging::kafka {

// The 32-bit MurmurHash2 with Kafka's seed.
std::uint32_t murmur2(std::string_view key);

// A key's partition is this, modulo the number of partitions.
std::uint32_t hash_of_key(scenario::Partitioner partitioner, std::string_view key);

}  // namespace acklab::messaging::kafka
