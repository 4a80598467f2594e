#pragma once

#include "core/scenario/input.hpp"

namespace acklab::scenario {

// A bundled scenario with its title, description, lane names and captions in the language in use.
// The lanes keep their order, and the runs their traces. Any other text comes back as it is.
SourceText translated(SourceText source);

}  // namespace acklab::scenario
