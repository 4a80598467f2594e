#pragma once

#include <vector>

#include "core/scenario/load.hpp"
#include "core/scenario/reading/document.hpp"

namespace acklab::scenario {

// The [[stop]] tables of a file whose lanes and faults have been read.
std::vector<TalkStop> read_stops(const std::vector<Table>& tables, const ScenarioFile& file);

}  // namespace acklab::scenario
