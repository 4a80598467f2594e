#pragma once

#include "core/analysis/explain/narration.hpp"

// Each of these looks into one harm: it picks the records that matter, and says which setting let
// them do harm.
namespace acklab::analysis {

// repeats.cpp
void explain_duplicate(Chain& chain);
void explain_redelivery(Chain& chain);
void explain_second_copy(Chain& chain);

// absences.cpp
void explain_loss(Chain& chain);
void explain_dead_letter(Chain& chain);
void explain_stuck(Chain& chain);
void explain_phantom(Chain& chain);

// order.cpp
void explain_order_break(Chain& chain);
void explain_refusal(Chain& chain);

}  // namespace acklab::analysis
