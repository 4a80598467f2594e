#pragma once

#include <string>

#include "core/analysis/run.hpp"
#include "core/analysis/words.hpp"

// What a trace says, in the reader's language and the broker's own terms.
namespace acklab::analysis {

// "The broker stores 2 in orders at offset 1."
std::string sentence_of(const Run& run, scenario::BrokerKind broker, sim::RecordId id);

// A node within a sentence: "the producer", "billing-2".
std::string node_words(const messaging::Topology& topology, sim::NodeId node);
// "orders", or "orders partition 2" where there are several.
std::string place_words(const messaging::Topology& topology, sim::PlaceId place);

}  // namespace acklab::analysis
