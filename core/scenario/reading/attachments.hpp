#pragma once

#include <string>

#include "core/scenario/input.hpp"

namespace acklab::scenario {

// The file of that name that the scenario keeps or, failing that, the one beside it. Throws
// BadInput.
Attachment find_attachment(const SourceText& source, const std::string& name,
                           const Location& where);

}  // namespace acklab::scenario
