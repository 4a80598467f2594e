#pragma once

#include <string>

#include "core/export/heading.hpp"

namespace acklab::exports {

// A `sequenceDiagram` with the same rows, in the same words, as the pictures.
std::string mermaid_of(const analysis::sequence::Layout& layout, const Heading& heading);

}  // namespace acklab::exports
