#pragma once

#include <string>
#include <vector>

#include "core/scenario/reading/document.hpp"
#include "core/scenario/scenario.hpp"

namespace acklab::scenario {

// A [[fault]] whose names have not yet been looked up.
struct WrittenFault {
  sim::Fault fault;
  std::string on;  // of a crash or a pause, where it narrows the node's name
  Location where;  // of its verb
};

WrittenFault read_fault(const Table& table, Lab lab);

// Checks a fault's names against the nodes of every lane, and spells them as those do.
void resolve_names(std::vector<WrittenFault>& faults, const std::vector<const Scenario*>& lanes);

// Refuses a fault that could mean more than one group of this scenario.
void check_is_unambiguous(const WrittenFault& written, const Scenario& scenario);

}  // namespace acklab::scenario
