#pragma once

#include <string>

#include "core/analysis/sequence/layout.hpp"

// The words of a diagram. They are made for the rows that are shown, when they are shown.
namespace acklab::analysis::sequence {

// "publish ack 2 lost", "crashed", "30 s pass: the producer waits for request.timeout.ms"
std::string caption_of(const Layout& layout, const Row& row);
// Beside the head of a write that is an anomaly: "twice". Empty for any other item.
std::string tag_of(const Item& item);

std::string meaning_of(Mark mark);  // for a legend
std::string name_of(Topic topic, const scenario::Scenario& scenario);

}  // namespace acklab::analysis::sequence
