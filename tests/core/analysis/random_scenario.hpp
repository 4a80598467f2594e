#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "core/scenario/scenario.hpp"
#include "core/sim/luck.hpp"

namespace acklab::testing {

// A stream of draws that is the same on every platform.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : luck_(seed) {}

  std::uint32_t below(std::size_t bound) {
    return static_cast<std::uint32_t>(luck_.with(rolls_++).below(bound));
  }
  bool one_in(std::uint32_t odds) { return below(odds) == 0; }
  std::string pick(std::initializer_list<std::string_view> choices) {
    return std::string(choices.begin()[below(choices.size())]);
  }

 private:
  sim::Luck luck_;
  std::uint64_t rolls_ = 0;
};

enum class Temper : std::uint8_t {
  anything,       // any valid settings and faults
  careful,        // settings that should lose nothing, and faults that end
  transactional,  // the same, in a Kafka pipeline that should also repeat nothing
  hasty,          // settings that may lose messages, but should repeat none
};

// The text of a valid scenario, ending where a [[fault]] can be appended.
std::string random_scenario(std::uint64_t seed, Temper temper);

scenario::Scenario load_text(const std::string& text);

// How many seeds a property tries. ACKLAB_SEEDS raises it for a longer hunt.
std::uint64_t seeds_to_try(std::uint64_t usual);

}  // namespace acklab::testing
