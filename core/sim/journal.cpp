#include "core/sim/journal.hpp"

#include <bit>
#include <cstring>

namespace acklab::sim {
namespace {

// The record is read as it lies in memory, so neither padding nor byte order may vary.
static_assert(std::has_unique_object_representations_v<Record>);
static_assert(std::endian::native == std::endian::little);

// The words are mixed side by side, so that none waits for another's multiplication.
std::uint64_t hashed(std::uint64_t hash, const Record& record) {
  constexpr std::uint64_t odd = 0x9e3779b97f4a7c15U;
  constexpr std::size_t words = sizeof(Record) / sizeof(hash);
  for (std::size_t index = 0; index < words; ++index) {
    std::uint64_t word = 0;
    std::memcpy(&word, reinterpret_cast<const std::byte*>(&record) + (index * sizeof(word)),
                sizeof(word));
    hash += std::rotl(word * odd, static_cast<int>(13 * index));
  }
  return std::rotl(hash * odd, 29);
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
