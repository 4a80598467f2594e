#include "core/analysis/checkers/publishing.hpp"

namespace acklab::analysis {

using messaging::Event;
using messaging::Settlement;
using sim::EngineEvent;

PublishingChecker::PublishingChecker(const messaging::Topology& topology)
    : topology_(topology), states_(topology.messages.size() + 1) {}

void PublishingChecker::observe(sim::RecordId id, const sim::Record& record) {
  State& state = states_[record.subject.value];
  if (record.kind == EngineEvent::packet_sent) {
    ++state.on_the_wire;
  } else if (record.kind == EngineEvent::packet_arrived ||
             record.kind == EngineEvent::packet_lost) {
    --state.on_the_wire;
    state.last_setback = id;
  } else if (record.kind == Event::order_committed) {
    state.was_committed = true;
  } else if (record.kind == Event::publish_settled) {
    // What a relay does is accounted for by the rows of its outbox.
    if (topology_.cast.part_of(record.node).role != scenario::Role::producer) return;
    state.is_settled = true;
    state.was_confirmed = record.detail == Settlement::confirmed;
    if (!state.last_setback) state.last_setback = id;
  }
}

}  // namespace acklab::analysis
