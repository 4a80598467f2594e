#pragma once

#include "core/analysis/explain/fix_search.hpp"

// What can only be learnt by running the scenario again with something changed.
namespace acklab::analysis {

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
  std::string verdict;              // "Rerun: stops this; 1 order break stays"
  std::optional<FixSearch> search;  // none until `search_fix` has been asked, which takes longer
};

// None if the vendor's rules forbid the combination.
std::optional<scenario::Scenario> remedied(const scenario::SourceText& source,
                                           const scenario::Lane& lane, const Remedy& remedy);

// The best first. `lane` is one that `source` loads to, and the evidence is of its run.
std::vector<Fix> find_fixes(const scenario::SourceText& source, const scenario::Lane& lane,
                            const Evidence& evidence, const Explanation& explanation,
                            const GiveUp& give_up = {});

}  // namespace acklab::analysis
