#pragma once

#include <span>
#include <vector>

#include "core/sim/ids.hpp"

namespace acklab::sim {

// The subjects that a packet carries or a step is about. One alone needs no allocation.
class Cargo {
 public:
  Cargo() = default;
  Cargo(Subject only) : first_(only) {}

  // From items that have a `message`.
  template <typename Items>
  static Cargo of(const Items& items) {
    Cargo cargo;
    for (const auto& item : items) cargo.add(item.message);
    return cargo;
  }

  void add(Subject subject) {
    if (!subject) return;
    if (!first_) {
      first_ = subject;
      return;
    }
    if (all_.empty()) all_.push_back(first_);
    all_.push_back(subject);
  }

  bool is_empty() const { return !first_; }
  Subject first() const { return first_; }
  // An empty cargo is one subject that names nothing, since its packet still has a record.
  std::span<const Subject> subjects() const {
    return all_.empty() ? std::span<const Subject>(&first_, 1) : all_;
  }

 private:
  Subject first_;
  std::vector<Subject> all_;
};

}  // namespace acklab::sim
