#include "core/sim/journal.hpp"

#include <bit>
#include <cstring>

namespace acklab::sim {
namespace {

// The record is read as it lies in memory, so neither padding nor byte order may vary.
static_assert(std::has_unique_object_representations_v<Record>);
static_assert(std::endian::native == std::endian::little);

std::uint64_t hashed(std::uint64_t hash, const Record& record) {
  const auto* bytes = reinterpret_cast<const std::byte*>(&record);
  for (std::size_t at = 0; at < sizeof(Record); at += sizeof(hash)) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes + at, sizeof(word));
    hash = std::rotl((hash ^ word) * 0x9e3779b97f4a7c15U, 29);
  }
  return hash;
}

[[gnu::noinline]] void keep(std::vector<Record>& trace, const Record& record) {
  trace.push_back(record);
}

}  // namespace

[[gnu::noinline]] void Journal::publish(const Record& record) {
  cause_ = RecordId{written_++};
  result_.end = now_;
  if (keeps_) keep(result_.trace, record);
  if (!observer_->observe(cause_, record)) halted_ = true;
  result_.trace_hash = hashed(result_.trace_hash, record);
}

}  // namespace acklab::sim
