#pragma once

#include <vector>

#include "core/scenario/reading/assignments.hpp"
#include "core/scenario/reading/fault_reader.hpp"

namespace acklab::scenario {

// Adds each [[action]] to a scenario that has its entries and its workload.
void read_actions(std::vector<Table> tables, const std::vector<WrittenFault>& faults,
                  const Assignments& assignments, Scenario& scenario, Warnings& warnings);

}  // namespace acklab::scenario
