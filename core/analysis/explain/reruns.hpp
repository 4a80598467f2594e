#pragma once

#include "core/analysis/explain/remedies.hpp"

// What can only be learnt by running the scenario again with something changed.
namespace acklab::analysis {

// Asked between runs and during them. Once it says yes, the answer is cut short.
using GiveUp = std::function<bool()>;

// Adds to the chain each fault that it does not name, and without which the harm does not happen.
void add_needed_faults(const Evidence& evidence, Explanation& explanation,
                       const GiveUp& give_up = {});

enum class Aftermath : std::uint8_t {
  all_well,
  other_harm_stays,
  new_harm,
};

// A remedy that was written into the file and run, and stopped the harm.
struct Fix {
  Remedy remedy;
  Aftermath aftermath{};
  std::string verdict;  // "Rerun: stops this; 1 order break stays"
};

// The best first. `lane` is one that `source` loads to, and the evidence is of its run.
std::vector<Fix> find_fixes(const scenario::SourceText& source, const scenario::Lane& lane,
                            const Evidence& evidence, const Explanation& explanation,
                            const GiveUp& give_up = {});

}  // namespace acklab::analysis
