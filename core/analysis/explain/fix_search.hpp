#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/explain/question.hpp"
#include "core/analysis/explain/remedies.hpp"

// A rerun shows that a fix stops one harm in one run. A search shows whether it stops that kind.
namespace acklab::analysis {

// Asked between runs and during them. Once it says yes, the answer is cut short.
using GiveUp = std::function<bool()>;

enum class FixReach : std::uint8_t {
  holds,            // no single further fault does that harm to any message
  only_this_fault,  // one does, or the file's other faults already do
  unknown,          // the search would take too long, or a run met the event limit
};

struct FixSearch {
  FixReach reach = FixReach::unknown;
  std::uint64_t runs = 0;
  std::string verdict;  // "search: stops only this fault; a duplicate comes back with one more"
  // The fault that brings the harm back, unless the file's own are enough.
  std::optional<sim::Fault> fault;
  // If it stops only this fault: the file with the fix and that fault, whose lane shows the harm.
  std::optional<scenario::SourceText> counterexample;
};

// Tries each single fault on top of the file's own, for the question's kind of harm in its group,
// whatever the file promises. The work is bounded, whatever the workload.
FixSearch search_fix(const scenario::SourceText& source, const scenario::Lane& lane,
                     const Question& question, const Remedy& remedy, const GiveUp& give_up = {});

}  // namespace acklab::analysis
