#pragma once

#include <algorithm>
#include <span>

#include "core/sim/few.hpp"
#include "core/sim/ids.hpp"

namespace acklab::sim {

// The subjects that a packet carries or a step is about.
class Cargo {
 public:
  Cargo() = default;
  Cargo(Subject only) { add(only); }

  // From items that have a `message`.
  template <typename Items>
  static Cargo of(const Items& items) {
    Cargo cargo;
    for (const auto& item : items) cargo.add(item.message);
    return cargo;
  }

  void add(Subject subject) {
    if (subject) subjects_.push_back(subject);
  }

  bool is_empty() const { return subjects_.empty(); }
  Subject first() const { return subjects_.front(); }
  // An empty cargo is one subject that names nothing, since its packet still has a record.
  std::span<const Subject> subjects() const {
    return {subjects_.begin(), std::max<std::size_t>(subjects_.size(), 1)};
  }

 private:
  Few<Subject> subjects_;
};

}  // namespace acklab::sim
