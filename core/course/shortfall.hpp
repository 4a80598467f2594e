#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/analysis/report.hpp"

// How a run falls short, in a learner's words rather than in the names of the report's fields.
namespace acklab::course {

// A clause for each harm behind the broken promises, and for each expectation that does not hold:
// "message 2 is lost", "the longest wait is 3 s, and should be at most 1 s". None comes twice.
std::vector<std::string> shortfalls(std::span<const scenario::Promise> broken,
                                    std::span<const scenario::Expectation> expectations,
                                    const scenario::Scenario& scenario,
                                    const analysis::Report& report);

// With a capital, and a full stop unless it has an ending of its own.
std::string as_sentence(std::string clause);

}  // namespace acklab::course
