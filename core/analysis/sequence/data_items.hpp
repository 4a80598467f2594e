#pragma once

#include "core/analysis/sequence/sequence.hpp"

// How the records of the batch and lake labs are drawn.
namespace acklab::analysis::sequence {

// Something that went wrong: a timeout, an error, a conflict.
bool is_setback(const sim::Record& record);

// None for a record that is left out. A write goes to the lab's database or folder.
std::optional<Item> data_item_of(const Sequence& sequence, sim::RecordId id);

}  // namespace acklab::analysis::sequence
