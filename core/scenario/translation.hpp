#pragma once

#include <string_view>

#include "core/scenario/input.hpp"

// assets/scenario_text/LANGUAGE/*.toml has a table for each bundled scenario, whose keys are its
// English texts.
namespace acklab::scenario {

struct Lane;
struct ScenarioFile;

// A bundled scenario with its title, description, lane names and captions in the language in use.
// The lanes keep their order, and the runs their traces. It may be given in any language, so this
// also follows a change of language. Any other text comes back as it is.
SourceText translated(SourceText source);

// The lane of that name, or null. Implied and bundled lanes change their names with the language,
// so a name in another language is taken if no lane has the name itself.
const Lane* lane_called(const ScenarioFile& file, std::string_view name);

}  // namespace acklab::scenario
