#pragma once

#include <string>
#include <vector>

#include "core/scenario/input.hpp"

namespace acklab::scenario {

// The files of scenarios/, compiled in, with names such as "basics/three-faults".
std::vector<SourceText> bundled_scenarios();

// Throws BadInput if the file cannot be read or is past the size limit.
SourceText read_source(const std::string& path);

// For a path that has no file: the name of one in its folder that differs only in letter case, or
// by the ".txt" that an editor adds. Empty if there is none.
std::string file_named_like(const std::string& path);

// The file at that path or, if there is none, the bundled scenario of that name. The folder may be
// left out of a name that only one scenario has.
SourceText open_scenario(const std::string& path_or_name);

}  // namespace acklab::scenario
