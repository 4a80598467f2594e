#pragma once

#include "core/scenario/input.hpp"

namespace acklab::analysis {

// The file, with what each of its runs comes to in place of its expectations, so that `acklab test`
// holds it to that. Throws scenario::BadInput.
scenario::SourceText with_outcome_expected(scenario::SourceText source);

}  // namespace acklab::analysis
