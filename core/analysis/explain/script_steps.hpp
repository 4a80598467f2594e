#pragma once

#include <string>

#include "core/analysis/explain/chain.hpp"

// The parts of an explanation that point at the lines of a script.
namespace acklab::analysis {

// " just after line 4 of mine.lua …", for a crash or a pause at a call.
std::string when_call_was_struck(const Chain& chain, sim::RecordId strike);

// The stretch runs from one effect to the next, and `removal` is of the marker in between.
void conclude_script_repeats(Chain& chain, Stretch effects, sim::RecordId removal);

// What the group's script did with a message that it lost.
void narrate_script_loss(Chain& chain, scenario::GroupId group);

}  // namespace acklab::analysis
