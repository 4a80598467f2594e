#pragma once

#include "core/analysis/explain/chain.hpp"

// What any explanation says of a setback, whatever the question.
namespace acklab::analysis {

// Tells of the record, and of what brought it about, back to a fault or an operator.
void narrate(Chain& chain, sim::RecordId id);
void narrate_causes(Chain& chain, sim::RecordId id);

// Which part of a message's journey to look at.
enum class Leg : std::uint8_t { publishing, consuming, both };

// Narrates all that went wrong with the message in that stretch, on its way to the group.
void narrate_setbacks(Chain& chain, MessageId message, scenario::GroupId group, Stretch stretch,
                      Leg leg);

// Narrates the crashes, pauses, stops and cuts of these nodes that overlap the stretch.
void narrate_outages(Chain& chain, Stretch stretch, const std::function<bool(sim::NodeId)>& which);

}  // namespace acklab::analysis
