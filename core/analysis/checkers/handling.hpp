#pragma once

#include <vector>

#include "core/analysis/report.hpp"
#include "core/messaging/events.hpp"
#include "core/messaging/topology.hpp"

namespace acklab::analysis {

// A run is stuck once one message has been handled this often.
inline constexpr std::uint16_t most_handlings = 1000;

// The second layer: what one group's handlers were given, and what is in its consumers' hands.
class HandlingChecker {
 public:
  HandlingChecker(std::uint32_t messages, GroupReport& report,
                  std::vector<sim::RecordId>& last_setback);

  // Takes the records of this group's consumers, and of the deliveries on their way to them.
  void observe(sim::RecordId id, const sim::Record& record);

  bool is_looping() const { return is_looping_; }
  bool holds(MessageId message) const { return in_hand_[message.value] > 0; }
  bool refused(MessageId message) const { return was_refused_[message.value]; }

 private:
  void on_started(sim::RecordId id, const sim::Record& record);

  GroupReport& report_;
  std::vector<sim::RecordId>& last_setback_;
  std::vector<std::uint16_t> starts_;
  std::vector<std::int32_t> in_hand_;
  std::vector<bool> was_refused_;
  std::vector<bool> copy_was_started_;
  bool is_looping_ = false;
};

}  // namespace acklab::analysis
