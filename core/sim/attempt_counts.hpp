#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <vector>

#include "core/sim/fault.hpp"

namespace acklab::sim {

// How often each subject has reached one site. A byte each, as a run may have millions.
class AttemptCounts {
 public:
  Attempt count(Subject subject) {
    if (!subject) return ++without_subject_;
    if (subject.value < small_.size() && small_[subject.value] < full) {
      return ++small_[subject.value];
    }
    return count_rare(subject);
  }

 private:
  static constexpr std::uint8_t full = std::numeric_limits<std::uint8_t>::max();

  [[gnu::noinline]] Attempt count_rare(Subject subject) {
    if (subject.value < small_.size()) return full + ++beyond_full_[subject];
    constexpr std::size_t least_growth = 16;
    small_.resize(subject.value + least_growth + (subject.value / 4));
    return ++small_[subject.value];
  }

  Attempt without_subject_ = 0;
  std::vector<std::uint8_t> small_;
  std::map<Subject, Attempt> beyond_full_;
};

}  // namespace acklab::sim
