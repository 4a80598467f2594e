#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/search/search.hpp"

// What is said of a search, in the window and on the command line alike.
namespace acklab::analysis {

// As JSON spells them.
inline constexpr auto verdict_names =
    std::to_array<std::string_view>({"broken", "holds", "incomplete"});
inline constexpr auto shortfall_names = std::to_array<std::string_view>(
    {"none", "budget", "cancelled", "event_limit", "too_many_messages"});

constexpr std::string_view name_of(Verdict verdict) {
  return verdict_names.at(static_cast<std::size_t>(verdict));
}

constexpr std::string_view name_of(Shortfall shortfall) {
  return shortfall_names.at(static_cast<std::size_t>(shortfall));
}

// "Holds: no plan of up to 2 faults breaks no-loss."
std::string verdict_words(const SearchResult& result);
// Sentences that must go with the verdict: the runs, kinds, durations and seed, and what was not
// explored.
std::vector<std::string> bounds_words(const SearchResult& result);
// "1 lost, 2 duplicates", or "no harm".
std::string harm_words(const Outcome& outcome);
// "2 faults: 1,200 of 45,000 plans"
std::string progress_words(const SearchProgress& progress);

}  // namespace acklab::analysis
