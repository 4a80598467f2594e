#include "core/messaging/kafka/partitioner.hpp"

#include <zlib.h>

namespace acklab::messaging::kafka {
namespace {

std::uint32_t little_endian(std::string_view bytes) {
  std::uint32_t word = 0;
  for (std::size_t index = bytes.size(); index-- > 0;) {
    word = (word << 8U) | static_cast<unsigned char>(bytes[index]);
  }
  return word;
}

}  // namespace

std::uint32_t murmur2(std::string_view key) {
  constexpr std::uint32_t multiplier = 0x5bd1e995;
  std::uint32_t hash = 0x9747b28cU ^ static_cast<std::uint32_t>(key.size());
  for (; key.size() >= 4; key.remove_prefix(4)) {
    const std::uint32_t word = little_endian(key.substr(0, 4)) * multiplier;
    hash = (hash * multiplier) ^ ((word ^ (word >> 24U)) * multiplier);
  }
  if (!key.empty()) hash = (hash ^ little_endian(key)) * multiplier;
  hash = (hash ^ (hash >> 13U)) * multiplier;
  return hash ^ (hash >> 15U);
}

std::uint32_t hash_of_key(scenario::Partitioner partitioner, std::string_view key) {
  if (partitioner == scenario::Partitioner::murmur2) return murmur2(key) & 0x7fffffffU;
  const auto* bytes = reinterpret_cast<const Bytef*>(key.data());
  return static_cast<std::uint32_t>(crc32_z(0, bytes, key.size()));
}

}  // namespace acklab::messaging::kafka
