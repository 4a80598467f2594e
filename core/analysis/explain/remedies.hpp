#pragma once

#include <string>
#include <vector>

#include "core/analysis/explain/explanation.hpp"
#include "core/scenario/load.hpp"

namespace acklab::analysis {

// A change of settings that an engineer would try. Only a rerun says whether it works.
struct Remedy {
  std::string label;
  std::vector<std::string> assignments;  // "key=value", as for --set
};

// Those that bear on the causes in the explanation, the most general first.
std::vector<Remedy> remedies_for(const scenario::Lane& lane, const Evidence& evidence,
                                 const Explanation& explanation);

}  // namespace acklab::analysis
