#pragma once

#include "core/analysis/explain/chain.hpp"

namespace acklab::analysis {

// Tells the sentence for a setback or an incident, with the setting that governs it.
void put_in_words(Chain& chain, sim::RecordId id);

}  // namespace acklab::analysis
