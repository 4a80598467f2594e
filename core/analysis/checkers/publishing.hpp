#pragma once

#include <vector>

#include "core/analysis/report.hpp"
#include "core/messaging/events.hpp"
#include "core/messaging/topology.hpp"

namespace acklab::analysis {

// What became of each message before any broker had it.
class PublishingChecker {
 public:
  explicit PublishingChecker(const messaging::Topology& topology);

  void observe(sim::RecordId id, const sim::Record& record);

  // Not yet due, not yet settled, or on the wire.
  bool may_still_arrive(MessageId message) const {
    const State& state = states_[message.value];
    return !state.is_settled || state.on_the_wire > 0;
  }
  bool was_confirmed(MessageId message) const { return states_[message.value].was_confirmed; }
  bool was_committed(MessageId message) const { return states_[message.value].was_committed; }
  // The last publish of it that came to nothing, or else the moment it was given up.
  sim::RecordId last_setback(MessageId message) const {
    return states_[message.value].last_setback;
  }

 private:
  struct State {
    sim::RecordId last_setback;
    std::int16_t on_the_wire = 0;
    bool is_settled : 1 = false;
    bool was_confirmed : 1 = false;
    bool was_committed : 1 = false;
  };

  const messaging::Topology& topology_;
  std::vector<State> states_;
};

}  // namespace acklab::analysis
