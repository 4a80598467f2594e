#pragma once

#include <vector>

#include "core/scenario/reading/document.hpp"
#include "core/scenario/scenario.hpp"

namespace acklab::scenario {

// [[workload.phase]]. Without any, the result is `usual` alone.
std::vector<Phase> read_phases(const std::vector<Table>& tables, const Phase& usual);

// What a [[message]] or a `send` says, apart from which message it is and when it is due.
MessageOverride read_message(const Table& table, const Scenario& scenario,
                             std::vector<std::string> other_keys);

// [[message]], for a scenario that has its phases and producers.
void read_messages(const std::vector<Table>& tables, Scenario& scenario);

}  // namespace acklab::scenario
