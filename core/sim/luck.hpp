#pragma once

#include <cstdint>
#include <string_view>

#include "core/sim/fault.hpp"

namespace acklab::sim {

enum class Purpose : std::uint8_t { latency, chance, backoff, partition, sql };

// Randomness as a hash of what it is for, in place of a stream. A draw depends on no other draw,
// so lanes meet the same luck and an added fault leaves the past alone.
class Luck {
 public:
  constexpr explicit Luck(std::uint64_t seed) : bits_(scramble(seed)) {}

  constexpr Luck with(std::uint64_t number) const { return Luck(bits_ ^ number); }
  constexpr Luck with(std::string_view name) const {
    Luck luck = *this;
    for (const char letter : name) luck = luck.with(static_cast<unsigned char>(letter));
    return luck;
  }
  constexpr Luck with(Purpose purpose) const { return with(static_cast<std::uint64_t>(purpose)); }
  constexpr Luck with(Subject subject, Attempt attempt) const {
    return with((std::uint64_t{subject.value} << 32U) | attempt);
  }
  constexpr Luck with(Purpose purpose, Subject subject, Attempt attempt) const {
    return with(purpose).with(subject, attempt);
  }

  constexpr std::uint64_t below(std::uint64_t bound) const { return bits_ % bound; }
  constexpr bool hits(Chance chance) const { return below(Chance::certain) < chance.parts; }
  constexpr Duration between(Duration shortest, Duration longest) const {
    if (longest <= shortest) return shortest;
    const auto choices = static_cast<std::uint64_t>((longest - shortest).micros) + 1;
    return shortest + Duration{static_cast<std::int64_t>(below(choices))};
  }

 private:
  // SplitMix64's output function.
  static constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
  }

  std::uint64_t bits_;
};

}  // namespace acklab::sim
