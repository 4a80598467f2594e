#pragma once

#include <string>

#include "core/analysis/sequence/sequence.hpp"

namespace acklab::analysis::sequence {

struct Wait {
  bool is_worth_folding = false;
  sim::RecordId ended_by;  // none if no one thing was waited for
};

// The time between `since` and the item, explained by the item's own chain of causes, so that the
// reason stays true whatever a filter leaves out.
Wait wait_before(const Sequence& sequence, const Item& item, sim::Instant since);

// "30 s pass: the producer waits for request.timeout.ms"
std::string wait_words(const Sequence& sequence, sim::Duration length, sim::RecordId ended_by);

}  // namespace acklab::analysis::sequence
